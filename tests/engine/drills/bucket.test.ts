import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask, POSTURES, stat, statAt } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const LOAD = "beforeLoop(() => burn(globalThis.load ?? 0));";

/** Adds a value unless it repeats the last. */
function note<T>(changes: T[], value: T): void {
  if (changes.at(-1) !== value) changes.push(value);
}

/** What each source still held when it refilled, from now on. */
function watchLeftovers(world: World): number[] {
  const leftovers: number[] = [];
  let before = world.sources().map(({ energy }) => Number(energy));
  world.onTick(() => {
    const now = world.sources().map(({ energy }) => Number(energy));
    leftovers.push(...before.filter((energy, index) => now[index] > energy));
    before = now;
  });
  return leftovers;
}

/** The classes of optional work that ask for a lease and have none. */
function waitingClasses(world: World): string[] {
  const classes = statAt(world, "launch.classes") as Record<string, { requested: number; leased: number }>;
  return Object.keys(classes).filter((name) => classes[name].requested && !classes[name].leased);
}

scenario("R8: a bucket drained to 1,000 refills, and work reopens in steps", { prelude: LOAD }, async (world, t) => {
  await stageColony(world, "W7N3", { level: 4, built: 3 });
  await world.run(400);
  const postures: string[] = [];
  world.onTick(() => note(postures, POSTURES[stat(world, "governor.posture")]));
  const creeps = world.bot.creeps().length;
  assert.ok(creeps >= 6);

  // The script itself burns the CPU, and the engine's own accounting empties the bucket.
  world.bot.evaluate("globalThis.load = 60");
  await world.until(() => world.bot.bucket <= 1000, 300);
  world.bot.evaluate("globalThis.load = 0");
  assert.match(await ask(world, 'why("lease")'), /the bucket is nearly empty/);

  const [leftovers, points] = [watchLeftovers(world), world.bot.controlPoints];
  const eachTick = () => assert.equal(stat(world, "launch.leases"), 0);
  const refill = await world.until(() => world.bot.bucket >= 9000, { limit: 600, eachTick });
  assert.ok(leftovers.length >= 2 && leftovers.every((left) => left <= 150), `left in sources: ${leftovers.join()}`);
  assert.ok(world.bot.controlPoints > points && world.bot.creeps().length >= creeps);

  const capacities: number[] = [];
  // A lease for one tick's work ends before the stats are written, so the proof is that the queue of work clears.
  const queued = waitingClasses(world);
  assert.ok(queued.length >= 3, `waiting: ${queued.join()}`);
  let unserved = queued;
  const reopening = await world.until(() => stat(world, "launch.capacity") === 4, {
    limit: 450,
    eachTick() {
      note(capacities, stat(world, "launch.capacity"));
      assert.ok(stat(world, "launch.leases") <= stat(world, "launch.capacity"));
      unserved = waitingClasses(world).filter((name) => unserved.includes(name));
    },
  });
  assert.deepEqual(postures, ["open", "recovery", "emergency", "recovery", "open"]);
  assert.deepEqual(capacities, [0, 1, 2, 3, 4]);
  assert.ok(reopening >= 400, `reopened in ${reopening} ticks`);
  assert.deepEqual(unserved, []);
  t.diagnostic(`refilled in ${refill} ticks, reopened in ${reopening}`);
});
