// A colony is left alone for 50,000 ticks, on a real map, beside a hostile player, through every common mishap.
import assert from "node:assert/strict";
import { WATCH_WASM_MEMORY, watchMemory } from "../../../../deploy/bench/footprint.ts";
import { nextRandom } from "../../../../deploy/engine/random.ts";
import { chooseStartTile } from "../../../../deploy/engine/start-room.ts";
import { NEIGHBOURHOOD_MAP } from "../../../support/maps.ts";
import { ask, stat } from "../../../support/operator.ts";
import { remotes } from "../../../support/outside.ts";
import { countedRaid } from "../../../support/raids.ts";
import { Hostile, scenario, type World } from "../../../support/scenario.ts";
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

const [HOME, NEIGHBOUR] = ["E17N8", "E18N9"];
/** Half a round after each raid, so that the two do not meet. The neighbour's squad comes once no safe mode stops it. */
const NUISANCES = ["kiter", "thief", "stamper", "claimer"] as const;
const SIEGES = [33_750, 43_750];

/** It has towers two rooms away, sends a nuisance into a remote in every round, and twice a duo against the base. */
function addNeighbour(world: World): { sent: number } {
  const [hostile, count] = [new Hostile(world, "Neighbour"), { sent: 0 }];
  const user = hostile.player.id;
  const spawn = world.found(NEIGHBOUR, { level: 6, user, safeMode: false });
  world.addStructures("tower", 2, spawn, { user, store: { energy: 1000 } });
  world.patch(world.controller(NEIGHBOUR), { downgradeTime: 2 * TICKS });
  world.onTick(() => {
    if (world.time < 2 * ROUND || world.time % ROUND !== ROUND / 2) return;
    const rooms = workedRooms(world);
    if (SIEGES.includes(world.time)) hostile.launch("duo", { room: HOME });
    else hostile.launch(NUISANCES[count.sent % NUISANCES.length], { room: rooms[count.sent % rooms.length] });
    count.sent++;
  });
  return count;
}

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

const SETUP = { map: NEIGHBOURHOOD_MAP, prelude: WATCH_WASM_MEMORY };

scenario("the soak: no fault, no downgrade, RCL6, and no leak", SETUP, async (world, t) => {
  world.found(HOME, { at: chooseStartTile(world, HOME) });
  const neighbour = addNeighbour(world);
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
  t.diagnostic(`${mishaps.resets} global resets, ${neighbour.sent} visits from the neighbour`);

  assert.equal(stat(world, "faults.total"), 0, await ask(world, "faults()"));
  assert.ok(world.bot.owned("spawn", HOME).length > 0 && world.bot.owned("storage", HOME).length > 0);
  assert.ok(Number(world.controller().level) >= 6 && mishaps.resets >= 10);
  for (const key of ["memoryMost", "heap", "wasmMemory"]) {
    const [earlier, last] = [footprints.at(-4)?.[key] ?? 0, footprints.at(-1)?.[key] ?? 0];
    assert.ok(last > 0 && last <= earlier * 1.15, `${key} grew from ${earlier} to ${last}`);
  }
});
