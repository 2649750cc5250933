// The bot's creeps, as a player sees them.
import { ask } from "./operator.ts";
import { C, type RoomObject, type World } from "./scenario.ts";

export function crew(world: World, role: string, room?: string): RoomObject[] {
  return world.bot.creeps(room).filter(({ name }) => String(name).startsWith(`${role}-`));
}

export function held(object: RoomObject | undefined, resource = "energy"): number {
  return (object?.store as Record<string, number> | undefined)?.[resource] ?? 0;
}

/** Adds a creep that the bot takes for one of its own making. */
export function enlist(world: World, role: string, body: string, place: { x: number; y: number }, fields = {}) {
  const name = `${role}-${world.home}-${9000 + world.bot.creeps().length}`;
  return world.addCreep(body, place, { name, ...fields });
}

/** No scouts and no remotes. */
export async function stayHome(world: World): Promise<void> {
  await ask(world, 'set("remotes.rooms", 0)');
  await ask(world, 'set("scouting.depth", 0)');
}

/** Counts from now on the energy harvested in a room. */
export function watchHarvest(world: World, room = world.home): { energy: number } {
  const harvest = { energy: 0 };
  world.onTick(() => {
    for (const { event, data } of world.events(room))
      if (event === C.EVENT_HARVEST) harvest.energy += Number(data?.amount);
  });
  return harvest;
}

/** Counts from now on, for each creep, the borders that it crossed. */
export function watchCrossings(world: World): Map<string, number> {
  const [rooms, crossings] = [new Map<string, string>(), new Map<string, number>()];
  world.onTick(() => {
    for (const creep of world.bot.creeps()) {
      const name = String(creep.name);
      if ((rooms.get(name) ?? creep.room) !== creep.room) crossings.set(name, (crossings.get(name) ?? 0) + 1);
      rooms.set(name, creep.room);
    }
  });
  return crossings;
}
