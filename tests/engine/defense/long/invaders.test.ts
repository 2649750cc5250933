// What raids cost a colony with remotes, against the same colony left in peace.
import assert from "node:assert/strict";
import { test } from "node:test";
import { C, type Checkpoint, INVADER, raid, type RoomObject, World } from "../../../support/scenario.ts";
import { type Fight, minedRemotes, remoteColony, watchFight } from "../../../support/siege.ts";

const WARM_TICKS = 2000;
const REMOTE_RAIDS = 5;
/** The game sends a raid for each 100,000 energy harvested in a room, which is about this often over all remotes. */
const RAID_TICKS = 1500;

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

/** The backend sends no raid through a reserved room, which would spare the home, so reservations lapse for that moment. */
async function raidAnyway(world: World, room: string): Promise<RoomObject[]> {
  const reserved = world.objects({ type: "controller" }).filter((it) => it.reservation && it.room !== room);
  world.patch(reserved, { reservation: null });
  const invaders = await raid(world, room).catch(() => []);
  for (const controller of reserved) world.patch(controller, { reservation: controller.reservation });
  return invaders;
}

/** Raids the first of these rooms that the backend can, and waits until every invader is dead. */
async function counted(world: World, rooms: string[], fights: Map<string, Fight>): Promise<string> {
  for (const room of rooms) {
    const invaders = await raidAnyway(world, room);
    if (invaders.length === 0) continue;
    const fight = fights.get(room) ?? watchFight(world, room);
    fights.set(room, fight);
    const ticks = await world.until(() => world.objects({ room, type: "creep", user: INVADER }).length === 0, 1000);
    // A healer that is left alone removes itself.
    const armed = invaders.filter(({ body }) => !(body as { type: string }[]).some(({ type }) => type === "heal"));
    assert.ok(
      armed.every(({ _id }) => fight.killed.includes(_id)),
      `invaders left ${room} unbeaten`,
    );
    return `${room}: ${invaders.length} in ${ticks} ticks`;
  }
  throw new Error(`No raid could enter ${rooms.join(", ")}.`);
}

test("six raids cost no home structure and under 10% of remote income", async (t) => {
  const checkpoint = await warmColony();
  const world = await World.create({ checkpoint });
  const [income, fights, start] = [watchRemoteIncome(world), new Map<string, Fight>(), world.time];
  await world.run(50);
  t.diagnostic(await counted(world, [world.home], fights));
  for (let count = 0; count < REMOTE_RAIDS; count++) {
    const mined = minedRemotes(world).toSorted();
    const turn = count % mined.length;
    t.diagnostic(await counted(world, [...mined.slice(turn), ...mined.slice(0, turn)], fights));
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
  assert.ok(rate * RAID_TICKS <= C.INVADERS_ENERGY_GOAL * 1.2, "the game would raid this colony more often");
  assert.deepEqual(
    fights.get(world.home)?.lost.filter((type) => type in C.CONTROLLER_STRUCTURES),
    [],
  );
  assert.deepEqual(world.bot.errors, []);
  assert.ok(lost < 0.1);
});
