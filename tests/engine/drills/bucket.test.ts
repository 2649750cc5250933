import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask, POSTURES, stat } from "../../support/operator.ts";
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
  assert.match(await ask(world, 'why("lease")'), /no leases in emergency posture/);

  const [leftovers, points] = [watchLeftovers(world), world.bot.controlPoints];
  const eachTick = () => assert.equal(stat(world, "launch.leases"), 0);
  const refill = await world.until(() => world.bot.bucket >= 9000, { limit: 600, eachTick });
  assert.ok(leftovers.length >= 2 && leftovers.every((left) => left <= 150), `left in sources: ${leftovers.join()}`);
  assert.ok(world.bot.controlPoints > points && world.bot.creeps().length >= creeps);

  const capacities: number[] = [];
  const leases: number[] = [];
  const reopening = await world.until(() => stat(world, "launch.capacity") === 4, {
    limit: 450,
    eachTick() {
      note(capacities, stat(world, "launch.capacity"));
      leases.push(stat(world, "launch.leases"));
    },
  });
  assert.deepEqual(postures, ["open", "recovery", "emergency", "recovery", "open"]);
  assert.deepEqual(capacities, [0, 1, 2, 3, 4]);
  assert.ok(reopening >= 400 && leases.some((count) => count > 0));
  t.diagnostic(`refilled in ${refill} ticks, reopened in ${reopening}`);
});
