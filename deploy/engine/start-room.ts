import { UserError } from "../cli/errors.ts";
import { NOTHING_TO_CLAIM, type WorldMap } from "./map.ts";
import { chooseSpawnTile } from "./spawn-site.ts";
import { ALL_TILES, around, groundAt, isEdge, neighboursOf, range } from "./terrain.ts";
import type { Tile } from "./types.ts";

/** What each of these is worth, in tiles of plain ground. A second source outweighs all else. */
const WORTH = { source: 10_000, neighbourSource: 100, stepToController: -15, wall: -20 };
/** Within this range of an exit no ramparts keep attackers away, and within it of the controller upgraders crowd. */
const MARGIN = 4;

/** The room that a player would settle first: two sources near the controller, open ground, and sources next door. */
export function chooseStartRoom(map: WorldMap, among: string[] = map.claimableRooms()): string {
  const rooms = among.map((room) => ({ room, worth: worthOf(map, room) }));
  if (rooms.length === 0) throw new UserError(NOTHING_TO_CLAIM);
  return rooms.reduce((best, other) => (other.worth > best.worth ? other : best)).room;
}

/** A tile for the first spawn that keeps its distance from the exits and the controller, where the room allows. */
export function chooseStartTile(map: WorldMap, room: string): Tile {
  const terrain = map.terrain(room);
  const exits = ALL_TILES.filter((tile) => isEdge(tile) && groundAt(terrain, tile) !== "wall");
  const tooNear = [...exits, map.controller(room)].flatMap((tile) => around(tile, MARGIN));
  return chooseSpawnTile(terrain, map.objects({ room }), tooNear);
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
