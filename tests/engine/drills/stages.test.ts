// Drill R3: one stage fails on every tick, and the colony lives on.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../deploy/cli/paths.ts";
import { ask } from "../../support/operator.ts";
import { runningColony, watchWork } from "../../support/running.ts";
import { INVADER, scenario, type World } from "../../support/scenario.ts";

/** In the order of their markers. They are read from the source, so that a new stage is drilled too. */
const STAGES = [...readFileSync(join(ROOT, "src/kernel/faults/unit.rs"), "utf8").matchAll(/^ +\w+ = "(\w+)",$/gm)].map(
  ([, name]) => name,
);
/** Nothing can stand in for starting or for the clock, and a console line is no part of the tick. */
const UNDRILLED = ["load", "sense", "console"];

/** Makes every call out of wasm fail while the stage's marker is set. The bot itself has no switch for this. */
function breaking(stage: string, failure: string): string {
  return `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      let marker;
      const guard = (call) => (...args) => {
        if (marker && new Uint32Array(instance.exports.memory.buffer, marker)[0] === ${STAGES.indexOf(stage)}) ${failure}
        return call(...args);
      };
      const guarded = (calls) => Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, guard(call)]));
      const instance = new Instance(module, Object.fromEntries(Object.entries(imports).map(([name, calls]) => [name, guarded(calls)])));
      marker = instance.exports.marker_address();
      return instance;
    },
  });`;
}

const TRAP = 'throw new WebAssembly.RuntimeError("staged trap");';
const HANG = "for (;;);";
const checkpoint = await runningColony();

async function assertColonyLives(world: World, stage: string): Promise<void> {
  // That stage runs only in an empire that has a power spawn.
  if (stage === "powerCreeps") world.addStructures("powerSpawn", 1, world.bot.owned("spawn")[0]);
  await world.until(() => new RegExp(`fault in ${stage}\\b.*set aside`).test(world.bot.log), 150);
  world.remove(world.bot.owned("creep"));
  world.fillEnergy();
  const intruder = world.addCreep("10 tough", world.freeTiles(world.bot.owned("tower")[0])[30], { user: INVADER });
  const work = watchWork(world);
  await world.until(() => !world.get(intruder), { limit: 20, what: "the tower kills the intruder" });
  await world.until(() => work.spawned > 1 && work.harvested >= 100, { limit: 150, what: "spawning and harvesting" });
  assert.match(await ask(world, "faults()"), new RegExp(` (trap|timeout) +${stage === "creeps" ? "creep" : stage}`));
}

assert.ok(STAGES.length > 15);
for (const stage of STAGES.filter((name) => !UNDRILLED.includes(name))) {
  scenario(`R3: ${stage} traps on every tick`, { checkpoint, prelude: breaking(stage, TRAP) }, (world) =>
    assertColonyLives(world, stage),
  );
}

for (const stage of ["towers", "population", "creeps", "construction"]) {
  scenario(
    `R3: ${stage} never returns`,
    { checkpoint, prelude: breaking(stage, HANG), allowErrors: true },
    async (world) => {
      await assertColonyLives(world, stage);
      assert.deepEqual(
        world.bot.errors.filter(({ text }) => !/timed out/.test(text)),
        [],
      );
    },
  );
}

const UNREADABLE = `const find = Room.prototype.find;
  Room.prototype.find = function (what) {
    if (this.name === "W6N1" && what === FIND_MINERALS) throw new Error("staged");
    return find.apply(this, arguments);
  };`;

scenario(
  "R3: a colony that cannot be surveyed keeps its towers, spawns and harvesters",
  { checkpoint, prelude: UNREADABLE.replace("W6N1", "W7N3") },
  (world) => assertColonyLives(world, "survey"),
);

scenario(
  "R3: a room that cannot be surveyed costs other colonies nothing",
  { checkpoint, prelude: UNREADABLE, gcl: 2 },
  (world) => {
    world.found("W6N1");
    return assertColonyLives(world, "survey");
  },
);
