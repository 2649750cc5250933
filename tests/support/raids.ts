// Raids by the game's own invaders, in which every kill is counted.
import assert from "node:assert/strict";
import { INVADER, raid, type RoomObject, type World } from "./scenario.ts";
import { type Fight, watchFight } from "./siege.ts";

/** The backend sends no raid through a reserved room, which would spare the home, so reservations lapse for that moment. */
async function raidAnyway(world: World, room: string): Promise<RoomObject[]> {
  const reserved = world.objects({ type: "controller" }).filter((it) => it.reservation && it.room !== room);
  world.patch(reserved, { reservation: null });
  const invaders = await raid(world, room).catch(() => []);
  for (const controller of reserved) world.patch(controller, { reservation: controller.reservation });
  return invaders;
}

/** Raids the first of these rooms that the backend can, and waits until every invader is dead. */
export async function countedRaid(world: World, rooms: string[], fights: Map<string, Fight>): Promise<string> {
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
