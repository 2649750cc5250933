// That the bench counts rightly. How fast the bot is, only the bench itself says.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Case, Setup } from "../../deploy/bench/case.ts";
import { watchCpu } from "../../deploy/bench/cpu.ts";
import { countCrossings } from "../../deploy/bench/footprint.ts";
import { chooseCases } from "../../deploy/bench/registry.ts";
import { runCases } from "../../deploy/bench/run.ts";
import { table } from "../../deploy/bench/table.ts";
import { quartermaster } from "../../deploy/engine/world.ts";

const SETUP: Setup = { room: "W7N3", at: { x: 33, y: 11 }, cpu: 20, level: 2, ticks: 60 };

/** A module whose export `f` calls its import `a.b` twice. */
const TWO_CALLS = "0061736d0100000001040160000002070101610162000003020100070501016600010a08010600100010000b";

async function runOn(main: string, run: Case["run"]) {
  const results = await runCases([{ name: "staged", about: "a script", run }], SETUP, { main });
  return { ...results.cases.staged, text: table(results) };
}

test("a short race of the built bot gives its figures, and none for a level that was not due", async () => {
  const { cases } = await runCases(await chooseCases(["Race", "size"], false), SETUP, await quartermaster());
  const { figures, problems } = cases.race;
  assert.deepEqual(problems, []);
  assert.equal(figures.ticks.value, 60);
  assert.equal(figures.rcl2, undefined);
  for (const key of ["creeps", "code", "fees", "overhead", "memory", "heap", "wasmMemory"]) {
    assert.ok(Number(figures[key].value) > 0, key);
  }
  assert.ok(Number(cases.size.figures.upload.value) > (Number(cases.size.figures.wasm.value) * 4) / 3);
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
  assert.match(text, /Governor, leases and stats +0\.375 CPU +MISSES 0\.15/);
});

test("a bot that throws fails its case, and a level that never came misses its budget", async () => {
  const [race] = await chooseCases(["race"], false);
  const { problems, text } = await runOn("exports.loop = () => { if (Game.time === 5) throw 'staged'; };", (bench) =>
    race.run({ ...bench, setup: { ...SETUP, ticks: 700 } }),
  );
  assert.deepEqual(problems, ["1 uncaught errors, from tick 5: staged"]);
  assert.match(text, /RCL2 +none +MISSES 700 ticks[^]*FAILED: 1 uncaught/);
});
