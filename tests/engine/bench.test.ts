// That the bench counts rightly. How fast the bot is, only the bench itself says.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Case, Setup } from "../../deploy/bench/case.ts";
import { watchCpu } from "../../deploy/bench/cpu.ts";
import { countCrossings } from "../../deploy/bench/footprint.ts";
import { Losses } from "../../deploy/bench/losses.ts";
import { chooseCases } from "../../deploy/bench/registry.ts";
import { loadRivals } from "../../deploy/bench/rivals.ts";
import { runCases } from "../../deploy/bench/run.ts";
import { measureStarts } from "../../deploy/bench/start.ts";
import { table } from "../../deploy/bench/table.ts";
import { builtBot } from "../../deploy/build/index.ts";
import { AWKWARD_MAP } from "../support/maps.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";
import { WORKER_BOT } from "../support/worker-bot.ts";

const SETUP: Setup = { room: "W7N3", at: { x: 33, y: 11 }, cpu: 20, level: 2, ticks: 60 };

/** A module whose export `f` calls its import `a.b` twice. */
const TWO_CALLS = "0061736d0100000001040160000002070101610162000003020100070501016600010a08010600100010000b";

async function runOn(main: string, run: Case["run"]) {
  const results = await runCases([{ name: "staged", about: "a script", run }], SETUP, { main });
  return { ...results.cases.staged, text: table(results) };
}

test("a short race of the built bot gives its figures, and none for a level that was not due", async () => {
  const { cases } = await runCases(await chooseCases(["Race", "size"], false), SETUP, await builtBot());
  const { figures, problems } = cases.race;
  assert.deepEqual(problems, []);
  assert.equal(figures.ticks.value, 60);
  assert.equal(figures.rcl2, undefined);
  for (const key of ["creeps", "code", "fees", "overhead", "memory", "heap", "wasmMemory"]) {
    assert.ok(Number(figures[key].value) > 0, key);
  }
  assert.ok(Number(cases.size.figures.upload.value) > (Number(cases.size.figures.wasm.value) * 4) / 3);
});

test("a race on a map is played there, and the heading says so", async () => {
  const setup: Setup = { ...SETUP, map: AWKWARD_MAP, room: "E4N8", at: { x: 22, y: 28 }, ticks: 20 };
  const results = await runCases(await chooseCases(["race"], false), setup, await builtBot());
  assert.deepEqual(results.cases.race.problems, []);
  assert.match(table(results), /first spawn in E4N8 at 22,28 on .*awkward-rooms\.json/);
});

test("fees, stages and calls are counted, and a missed budget is shown", async () => {
  const main = `
    const bytes = new Uint8Array([${[...Buffer.from(TWO_CALLS, "hex")]}]);
    const { f } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { a: { b() {} } }).exports;
    exports.loop = () => {
      f(), f(), f();
      Game.notify("one intent");
      Memory.stats = { cpu: { stages: { governor: 0.125, creeps: 2, stats: 0.25 } } };
    };`;
  const { figures, text } = await runOn(main, async (bench) => {
    const world = await bench.world();
    world.found("W7N3");
    const cpu = watchCpu(world);
    await world.run(30);
    return [...cpu.stop(), ...(await countCrossings(bench, world))];
  });
  const values = ["fees", "stage.creeps", "overhead", "callsIn", "callsOut"].map((key) => figures[key].value);
  assert.deepEqual(values, [0.2, 2, 0.375, 3, 6]);
  assert.match(text, /CPU budgeting and stats +0\.375 CPU +MISSES 0\.15/);
});

test("a start is the first tick after each reset, and work put off to a later tick counts as extra", async () => {
  const { figures } = await runOn("exports.loop = () => {};", async (bench) => {
    const world = await bench.world();
    let [resets, age] = [0, 0];
    world.bot.globalReset = () => void ([resets, age] = [resets + 1, 0]);
    world.found("W7N3");
    // Staged readings: the nth start costs 10 n, its next tick 7, and any other tick 2.
    world.onTick(() => Object.assign(world.bot.costs.at(-1) ?? {}, { code: [10 * resets, 7][age++] ?? 2 }));
    return measureStarts(bench, world, 2);
  });
  const values = ["start", "startMost", "startExtra"].map((key) => Math.round(Number(figures[key].value)));
  assert.deepEqual(values, [50, 100, 53]);
});

test("a bot that throws fails its case, and a level that never came misses its budget", async () => {
  const [race] = await chooseCases(["race"], false);
  const { problems, text } = await runOn(
    "exports.loop = () => { if (Game.time === 5) throw Error('staged'); };",
    (bench) => race.run({ ...bench, setup: { ...SETUP, ticks: 700 } }),
  );
  assert.deepEqual(problems, ["1 uncaught errors, from tick 5: Error: staged"]);
  assert.match(text, /RCL2 +none +MISSES 700 ticks[^]*FAILED: 1 uncaught/);
});

test("losses are read from the engine", async () => {
  const main = `exports.loop = () => {
    const { miner, walled } = Game.creeps;
    miner.harvest(miner.pos.findClosestByRange(FIND_SOURCES));
    walled.move(walled.pos.getDirectionTo(Game.spawns.Spawn1));
  };`;
  const { figures } = await runOn(main, async (bench) => {
    const world = await bench.world();
    const tiles = world.freeTiles(world.found("W7N3", { at: SETUP.at }));
    world.addCreep("work", world.freeTiles(world.sources()[0])[0], { name: "miner" });
    world.addCreep("3 work", tiles[20], { name: "idle" });
    world.addCreep("carry, move", tiles[0], { name: "walled" });
    world.addCreep("3 carry", tiles[21], { store: { energy: 1 } });
    const losses = new Losses(world);
    await world.run(100);
    return losses.stop();
  });
  const rounded = Object.entries(figures).map(([key, { value }]) => [key, Math.round(Number(value))]);
  assert.deepEqual(Object.fromEntries(rounded), {
    harvested: 2,
    decayed: 1,
    unharvested: 90,
    spawnIdle: 100,
    haulersEmpty: 25,
    haulersStanding: 99,
    workIdle: 75,
    vainIntents: 50,
  });
});

test("other bots play the same race, and their errors fail nothing", async (context) => {
  const sandbox = new Sandbox(context);
  sandbox.write("worker/dist/main.js", WORKER_BOT);
  sandbox.write(
    "broken/src/main.js",
    'exports.loop = () => { RawMemory.set("packed"); RawMemory.setActiveForeignSegment("Nobody"); throw "staged"; };',
  );
  const rivals = loadRivals(false, [sandbox.path("worker/dist"), sandbox.path("broken/src")]);
  const results = await runCases(
    await chooseCases(["race"], false),
    SETUP,
    { main: "exports.loop = () => {};" },
    rivals,
  );
  assert.deepEqual(results.cases.race.problems, []);
  assert.match(table(results), /Quartermaster +worker\/dist +broken\/src\n +Played \(ticks\) +60 +60 +60\n/);
  assert.match(table(results), /Creeps, mean +0 +[\d.]{3} +0\n[^]*broken\/src had 60 uncaught errors/);
  assertRefused(await sandbox.qm(["bench", "--bot", "worker"]), /worker has no main.js. Give --bot/);
  assertRefused(await sandbox.qm(["bench", "--bot", "nowhere"]), /Cannot read .*nowhere \(ENOENT\)/);
});
