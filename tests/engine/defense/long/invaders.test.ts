// What raids cost a colony with remotes, against the same colony left in peace.
import assert from "node:assert/strict";
import { test } from "node:test";
import { countedRaid } from "../../../support/raids.ts";
import { C, type Checkpoint, World } from "../../../support/scenario.ts";
import { type Fight, minedRemotes, remoteColony } from "../../../support/siege.ts";

const WARM_TICKS = 2000;
const REMOTE_RAIDS = 5;
/** The game sends a raid for each 100,000 energy harvested in a room, which over all remotes is less often than this. */
const RAID_TICKS = 1200;

async function warmColony(): Promise<Checkpoint> {
  const world = await World.create({ checkpoint: await remoteColony("W7N3", 5) });
  await world.run(WARM_TICKS);
  await world.close();
  return world.save();
}

/** Counts the energy harvested outside the home from now on. */
function watchRemoteIncome(world: World): { energy: number } {
  const income = { energy: 0 };
  world.onTick(() => {
    for (const { event, data } of minedRemotes(world).flatMap((room) => world.events(room))) {
      if (event === C.EVENT_HARVEST) income.energy += Number(data?.amount);
    }
  });
  return income;
}

test("six raids cost no home structure and under 10% of remote income", async (t) => {
  const checkpoint = await warmColony();
  const world = await World.create({ checkpoint });
  const [income, fights, start] = [watchRemoteIncome(world), new Map<string, Fight>(), world.time];
  await world.run(50);
  t.diagnostic(await countedRaid(world, [world.home], fights));
  for (let count = 0; count < REMOTE_RAIDS; count++) {
    const mined = minedRemotes(world).toSorted();
    const turn = count % mined.length;
    t.diagnostic(await countedRaid(world, [...mined.slice(turn), ...mined.slice(0, turn)], fights));
    await world.run(start + (count + 1) * RAID_TICKS - world.time);
  }
  await world.close();

  const calm = await World.create({ checkpoint });
  const expected = watchRemoteIncome(calm);
  await calm.run(REMOTE_RAIDS * RAID_TICKS);
  await calm.close();

  const lost = 1 - income.energy / expected.energy;
  const rate = expected.energy / (REMOTE_RAIDS * RAID_TICKS);
  t.diagnostic(
    `${(lost * 100).toFixed(1)}% of ${rate.toFixed(1)} a tick; lost ${[...fights.values()].flatMap((it) => it.lost).join()}`,
  );
  assert.ok(rate * RAID_TICKS <= C.INVADERS_ENERGY_GOAL, "the game would raid this colony more often");
  assert.deepEqual(
    fights.get(world.home)?.lost.filter((type) => type in C.CONTROLLER_STRUCTURES),
    [],
  );
  assert.deepEqual(world.bot.errors, []);
  assert.ok(lost < 0.1);
});
