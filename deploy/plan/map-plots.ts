import { UserError } from "../cli/errors.ts";
import { readMap } from "../engine/map-file/read.ts";
import { summaryOf } from "../engine/map-file/summary.ts";
import { newWorld } from "../engine/map-file/world.ts";
import { NOTHING_TO_CLAIM, WorldMap } from "../engine/map.ts";
import { chooseStartRoom } from "../engine/start-room.ts";
import type { Plot } from "./planner.ts";
import { plotOf } from "./plots.ts";

/** A room adds about 30 KiB to the contact sheet, which a browser must still open. */
const MOST_ROOMS = 500;

/** The named rooms of a map file or of the stock map. With none named: all that can be claimed, or the best start. */
export function mapPlots(named: string[], { map, all }: { map?: string; all?: boolean }): Plot[] {
  const listed = map === undefined ? undefined : readMap(map);
  const world = new WorldMap(newWorld(listed));
  const rooms = named.length > 0 ? named : all ? world.claimableRooms() : [chooseStartRoom(world)];
  if (rooms.length === 0) throw new UserError(NOTHING_TO_CLAIM);
  if (rooms.length > MOST_ROOMS) {
    throw new UserError(`One picture holds ${MOST_ROOMS} rooms, and these are ${rooms.length}. Name fewer rooms.`);
  }
  const plots = rooms.map((room) => plotOf(world, room));
  if (listed) console.error(summaryOf(listed, world));
  if (named.length === 0 && !all) console.error(`No room is given, so this is ${rooms[0]}, a good one to start in.`);
  return plots;
}
