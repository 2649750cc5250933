import assert from "node:assert/strict";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

scenario("what JSON cannot hold and a misspelt command are refused, and change nothing", async (world) => {
  world.found("W7N3");
  await world.run(2);
  const refusals: [string, RegExp][] = [
    ['set("alerts.calmTicks", NaN)', /not "NaN"/],
    ['set("alerts.calmTicks", Symbol())', /not "Symbol\(\)"/],
    ["override(2, Infinity)", /from 1 to 20000/],
    ["stauts()", /no command "stauts"; valid: help, status/],
  ];
  for (const [call, valid] of refusals) {
    const line = `{ const before = RawMemory.get(); debug.${call} + (RawMemory.get() === before ? "" : " CHANGED"); }`;
    const reply = await world.bot.console(line);
    assert.match(reply, /^Refused: /, call);
    assert.match(reply, valid);
    assert.doesNotMatch(reply, /CHANGED$/);
  }
});

const ODD_VALUES = `[
  undefined, null, true, 0, -1, 1, 0.5, 2 ** 32, -(2 ** 53), 1e308, NaN, 1n, "", " ", "W7N3", "w999n999", "sim", "off",
  "energy", "spawn", "lease", "é😀\\t\\n<b>", "\\ud800", "x".repeat(20000), "__proto__", [], {}, () => 1, Game,
  JSON.parse("[".repeat(500) + "]".repeat(500)), Game.rooms.W7N3, Game.spawns.Spawn1, Object.values(Game.creeps)[0],
]`;

/** The sweep is spread over this many ticks, to stay far below a tick's limit. */
const PARTS = 6;

/** Calls a command with every odd value and pair of them, and returns the first reply that is no proper one. */
const sweep = (command: string, part: number) => `{
  const [odd, bad] = [${ODD_VALUES}, []];
  const lists = [[], ...odd.map((a) => [a]), ...odd.flatMap((a) => [[a, a, a], [a, a, a, a], ...odd.map((b) => [a, b])])];
  for (const args of lists.filter((_, index) => index % ${PARTS} === ${part})) {
    const reply = debug[${command}](...args);
    if (!reply || /The command failed|Try again|<b>/.test(reply)) bad.push(reply);
  }
  JSON.stringify(bad.slice(0, 1));
}`;

for (const hasColony of [true, false]) {
  scenario(
    `no console line traps the instance, ${hasColony ? "with" : "without"} a colony`,
    { cpu: 300 },
    async (world) => {
      if (hasColony) world.found("W7N3", { level: 4 });
      world.addCreep("work, carry, move", world.freeTiles({ x: 25, y: 25, room: "W7N3" })[0]);
      await world.run(3);
      const commands = world.bot.evaluate<string[]>("Object.keys(debug)");
      assert.ok(commands.includes("status"));
      for (const command of [...commands, "", "é\ud800"]) {
        for (let part = 0; part < PARTS; part++) {
          assert.equal(await world.bot.console(sweep(JSON.stringify(command), part)), "[]");
        }
      }
      await nextStats(world);
      assert.equal(stat(world, "faults.total"), 0);
    },
  );
}

scenario("`debug` alone is the help, and its keys are the commands", async (world) => {
  world.found("W7N3");
  await world.run(2);
  const help = await ask(world, "help()");
  assert.equal(await world.bot.console("debug"), help);
  for (const command of world.bot.evaluate<string[]>("Object.keys(debug)")) {
    assert.ok(help.includes(`  ${command}(`), command);
  }
});

scenario("status shows the colony as the game has it", async (world) => {
  const spawn = world.found("W7N3", { level: 4 });
  world.addStructures("storage", 1, spawn, { store: { energy: 12_345 } });
  await world.run(2);
  assert.match(
    await ask(world, "status()"),
    /CPU is (plentiful|sufficient)[^]*W7N3 +4 +0\/405000 +\d+\/300 +12345 +safe mode/,
  );
});
