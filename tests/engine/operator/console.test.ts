import assert from "node:assert/strict";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

scenario("a setting is changed, saved, kept across presets and resets, and unset", async (world) => {
  world.found("W7N3");
  await world.run(2);
  assert.equal(await ask(world, 'set("Alerts.CalmTicks", 77)'), "alerts.calmTicks = 77 (was 200)");
  assert.match(await ask(world, 'preset("PILOT")'), /preset is pilot[^]*alerts\.calmTicks +77/);
  world.bot.globalReset();
  await world.run(2);
  assert.match(await ask(world, 'get("alerts")'), /alerts\.calmTicks +77 +set by you/);
  assert.match(await ask(world, 'get("alerts.calmTicks")'), /from 1 to 20000\. Preset pilot has 200/);
  assert.equal(await ask(world, 'set("alerts.calmTicks", null)'), "alerts.calmTicks = 200 (was 77)");
});

scenario("bad input changes nothing, and the reply names what is valid", async (world) => {
  world.found("W7N3");
  await world.run(2);
  const refusals: [string, RegExp][] = [
    ['set("governor.pixels", "yes")', /takes true or false, not "yes"/],
    ['set("governor.pixels")', /value is missing; it must be true or false/],
    ['set("governor.pixel", true)', /valid: .*governor\.pixels/],
    ['set("nonsense", 1)', /valid: .*governor\.\*/],
    ['set("alerts.calmTicks", 0)', /a whole number from 1 to 20000, not 0/],
    ['set("alerts.calmTicks", NaN)', /not "NaN"/],
    ['set("alerts.calmTicks", Symbol())', /not "Symbol\(\)"/],
    ['preset("bold")', /one of pilot, growth/],
    ["override(2)", /ticks is missing; it must be a whole number from 1 to 20000/],
    ["override(2, Infinity)", /from 1 to 20000/],
    ["override(7, 100)", /from 0 to 6, or "off", not 7/],
    ["override(2, 100, 3)", /3 is one argument too many/],
    ['why("rain")', /subject must be one of .*lease/],
    ['why("lease", "W1N1")', /one of our colonies, or a class/],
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

scenario("help lists every command, and explains each", async (world) => {
  world.found("W7N3");
  await world.run(2);
  const help = await ask(world, "help()");
  assert.equal(await world.bot.console("debug"), help);
  for (const command of world.bot.evaluate<string[]>("Object.keys(debug)")) {
    assert.ok(help.includes(`  ${command}(`), command);
    assert.ok((await ask(world, `help("${command}")`)).startsWith(`debug.${command}(`));
  }
});

scenario("status shows the colony as the game has it", async (world) => {
  const spawn = world.found("W7N3", { level: 4 });
  world.addStructures("storage", 1, spawn, { store: { energy: 12_345 } });
  await world.run(2);
  assert.match(await ask(world, "status()"), /posture open[^]*W7N3 +4 +0\/405000 +\d+\/300 +12345 +safe mode/);
});

scenario("without a room, a view shows each of two colonies", { gcl: 2 }, async (world) => {
  world.found("W7N3");
  world.found("W8N3");
  await world.run(70);
  for (const view of ["plan", "sites", "repairs", "allocation"])
    assert.match(await ask(world, `${view}()`), /^(?!Refused)(?=[^]*W7N3)(?=[^]*W8N3)/, view);
});
