// A colony is left alone for 50,000 ticks, through every common mishap.
import assert from "node:assert/strict";
import { WATCH_WASM_MEMORY, watchMemory } from "../../../../deploy/bench/footprint.ts";
import { nextRandom } from "../../../../deploy/engine/random.ts";
import { stat } from "../../../support/operator.ts";
import { remotes } from "../../../support/outside.ts";
import { countedRaid } from "../../../support/raids.ts";
import { scenario, type World } from "../../../support/scenario.ts";
import type { Fight } from "../../../support/siege.ts";

const TICKS = 50_000;
const ROUND = 2500;
/** A reset empties the heap, so the last rounds have none: a leak would show there. */
const LAST_RESET = 37_500;
const RESET_CHANCE = 1 / 1500;
const COLLECTION_PERIOD = 200;
const DRAINS = [11_000, 31_000];
const WIPE_OUT = 21_000;
/** The first safe mode has ended by these. */
const HOME_RAIDS = [25_000, 45_000];

function addMishaps(world: World): { resets: number } {
  const [dice, count] = [{ state: 1 }, { resets: 0 }];
  world.onTick(() => {
    if (world.time < LAST_RESET && nextRandom(dice) < RESET_CHANCE) {
      world.bot.globalReset();
      count.resets++;
    }
    if (DRAINS.includes(world.time)) world.bot.bucket = 0;
    if (world.time === WIPE_OUT) world.remove(world.bot.owned("creep"));
  });
  return count;
}

/** Those of the first colony. A daughter that is too young for guards waits a raid out, which leaves no kill to count. */
function workedRooms(world: World): string[] {
  const admitted = remotes(world).filter(({ lifecycle }) => ["active", "paused"].includes(lifecycle));
  return [...new Set(admitted.map(({ room }) => room))].toSorted();
}

function forbidDowngrade(world: World): void {
  let level = 1;
  world.onTick(() => {
    const now = Number(world.controller().level);
    assert.ok(now >= level, `downgraded in tick ${world.time}`);
    level = now;
  });
}

scenario("the soak: no fault, no downgrade, RCL6, and no leak", { prelude: WATCH_WASM_MEMORY }, async (world, t) => {
  world.found("W7N3", { at: { x: 33, y: 11 } });
  const [mishaps, fights] = [addMishaps(world), new Map<string, Fight>()];
  const footprints: Record<string, number>[] = [];
  forbidDowngrade(world);
  // What leaks is what outlasts a collection.
  world.onTick(() => {
    if (world.time % COLLECTION_PERIOD === 0) world.bot.collectGarbage();
  });
  await world.run(ROUND * 2 - world.time);
  while (world.time < TICKS) {
    const [end, watcher, mined] = [world.time + ROUND, watchMemory(world), workedRooms(world)];
    const turn = footprints.length % mined.length;
    const rooms = HOME_RAIDS.includes(world.time) ? [world.home] : [...mined.slice(turn), ...mined.slice(0, turn)];
    const raided = await countedRaid(world, rooms, fights);
    await world.run(end - world.time);
    footprints.push(Object.fromEntries(watcher.stop().map(({ key, value }) => [key, Number(value)])));
    const grown = `RCL${world.controller().level}, ${world.bot.controlPoints} points`;
    t.diagnostic(`${end}: ${grown}; ${raided}; ${JSON.stringify(footprints.at(-1))}`);
  }
  t.diagnostic(`${mishaps.resets} global resets`);

  assert.equal(stat(world, "faults.total"), 0);
  assert.ok(Number(world.controller().level) >= 6 && mishaps.resets >= 10);
  for (const key of ["memoryMost", "heap", "wasmMemory"]) {
    const [earlier, last] = [footprints.at(-4)?.[key] ?? 0, footprints.at(-1)?.[key] ?? 0];
    assert.ok(last > 0 && last <= earlier * 1.15, `${key} grew from ${earlier} to ${last}`);
  }
});
