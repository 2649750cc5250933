// A colony that can go to war, and what its squads do.

import { stageColony } from "./colony.ts";
import { crew } from "./crew.ts";
import { ask } from "./operator.ts";
import { C, type RoomObject, type World } from "./scenario.ts";

export const BOOSTS = { XKHO2: 6000, XUH2O: 3000, XZH2O: 3000, XGHO2: 3000, XLHO2: 6000, XZHO2: 3000 };

export async function stageWarlord(world: World, room: string, boosts: Record<string, number> = {}): Promise<void> {
  await stageColony(world, room, { level: 8, storage: 300_000 });
  world.patch(world.bot.owned("terminal"), { store: { energy: 30_000, ...boosts } });
}

export function soldiers(world: World, room?: string): RoomObject[] {
  return [...crew(world, "soldier", room), ...crew(world, "medic", room)];
}

export function standInSquare(creeps: RoomObject[]): boolean {
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  const isTogether = creeps.length === 4 && creeps.every(({ room }) => room === creeps[0].room);
  return isTogether && span(creeps.map(({ x }) => x)) === 1 && span(creeps.map(({ y }) => y)) === 1;
}

/** Asks in every tenth tick until the reply matches, and returns it. A failure shows the last reply. */
export async function untilTold(world: World, call: string, pattern: RegExp, limit: number): Promise<string> {
  let reply = "";
  for (const end = world.time + limit; world.time < end; await world.run(9))
    if (pattern.test((reply = await ask(world, call)))) return reply;
  throw new Error(`${pattern} never came. The last reply was:\n${reply}`);
}

/** Lists from now on the soldiers that are gone from abroad before their time. */
export function watchFallen(world: World): string[] {
  const fallen: string[] = [];
  let abroad: RoomObject[] = [];
  world.onTick(() => {
    for (const it of abroad)
      if (!world.get(it) && Number(it.ageTime) > world.time + 1)
        fallen.push(`${it.name} at ${it.room}:${it.x},${it.y}`);
    abroad = soldiers(world).filter(({ room }) => room !== world.home);
  });
  return fallen;
}

/** Counts from now on the blows that the bot's creeps deal in a room. */
export function watchBlows(world: World, room: string): { count: number } {
  const blows = { count: 0 };
  world.onTick(() => {
    const ours = new Set(world.bot.creeps().map(({ _id }) => _id));
    blows.count += world
      .events(room)
      .filter(({ event, objectId }) => event === C.EVENT_ATTACK && ours.has(objectId)).length;
  });
  return blows;
}
