// Whole RCL8 colonies with two sources and 300,000 in Storage.
import type { World } from "../engine/index.ts";
import type { WorldMap } from "../engine/map.ts";
import { stageColony } from "../plan/colony.ts";

/** The same for all sizes, since a staged colony's creeps are of one age and its cost changes as they are replaced. */
export const WARM_TICKS = 900;
export const MEASURED_TICKS = 300;

export function empireRooms(map: WorldMap): string[] {
  return map.claimableRooms().filter((room) => map.sources(room).length === 2);
}

/** Stages `count` colonies, from the `first` of the world's rooms with two sources. */
export async function stageEmpire(world: World, count: number, first: number = 0): Promise<void> {
  const rooms = empireRooms(world);
  for (const room of rooms.slice(first, first + count)) await stageColony(world, room, { level: 8, storage: 300_000 });
}

/** Missions take whatever CPU there is, which would hide what the colonies themselves cost. It takes a tick. */
export async function keepAtHome(world: World): Promise<void> {
  await world.bot.console(`debug.set("remotes.rooms", 0)`);
}
