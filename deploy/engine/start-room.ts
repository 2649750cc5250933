import { UserError } from "../cli/errors.ts";
import { NOTHING_TO_CLAIM, type WorldMap } from "./map.ts";
import { chooseSpawnTile } from "./spawn-site.ts";
import { neighboursOf, range } from "./terrain.ts";
import type { Tile } from "./types.ts";

/** What each of these is worth, in tiles of plain ground. A second source outweighs all else. */
const WORTH = { source: 10_000, neighbourSource: 100, stepToController: -15, wall: -20 };
/** Nearer to an exit than this, no line of ramparts keeps attackers out of range. */
const EXIT_MARGIN = 5;

/** The room that a player would settle first: two sources near the controller, open ground, and sources next door. */
export function chooseStartRoom(map: WorldMap): string {
  const rooms = map.claimableRooms().map((room) => ({ room, worth: worthOf(map, room) }));
  if (rooms.length === 0) throw new UserError(NOTHING_TO_CLAIM);
  return rooms.reduce((best, other) => (other.worth > best.worth ? other : best)).room;
}

/** A tile for the first spawn that can be defended, in a room that nobody has looked at. */
export function chooseStartTile(map: WorldMap, room: string): Tile {
  return chooseSpawnTile(map.terrain(room), map.objects({ room }), EXIT_MARGIN);
}

function worthOf(map: WorldMap, room: string): number {
  const [sources, controller] = [map.sources(room), map.controller(room)];
  const remotes = neighboursOf(room).filter((next) => map.objects({ room: next, type: "controller" }).length > 0);
  return (
    map.terrain(room).replaceAll(/[^0]/g, "").length +
    WORTH.source * Math.min(sources.length, 2) +
    WORTH.neighbourSource * remotes.flatMap((next) => map.sources(next)).length +
    WORTH.stepToController * sources.reduce((sum, source) => sum + range(source, controller), 0) +
    WORTH.wall * map.objects({ room, type: "constructedWall" }).length
  );
}
