import { join } from "node:path";
import { ROOT } from "../../deploy/cli/paths.ts";
import { readMap } from "../../deploy/engine/map-file/read.ts";

export const AWKWARD_MAP: string = join(ROOT, "tests/fixtures/maps/awkward-rooms.json");
export const NEIGHBOURHOOD_MAP: string = join(ROOT, "tests/fixtures/maps/neighbourhood.json");
/** E12N6 and its neighbour. */
export const REMOTE_MAP: string = join(ROOT, "tests/fixtures/maps/colony-and-remote.json");
export const ROW_MAP: string = join(ROOT, "tests/fixtures/maps/five-in-a-row.json");
export const AWKWARD_ROOMS: string[] = readMap(AWKWARD_MAP).map(({ room }) => room);

/** A room of a map file: a plain that is open on every side. */
export function plainRoom(room: string, objects: object[] = [], fields: object = {}): object {
  return { room, terrain: "0".repeat(2500), objects, ...fields };
}
