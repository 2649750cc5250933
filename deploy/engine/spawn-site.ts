import { UserError } from "../cli/errors.ts";
import { ALL_TILES, around, groundAt, indexOf, isEdge, range, stepsFrom } from "./terrain.ts";
import type { RoomObject, Tile } from "./types.ts";

/** In steps: more than any detour, and less than a goal that cannot be reached. */
const AVOIDED_COST = 500;

/** Why the server would refuse a first spawn on a tile, if it would. */
export function spawnTileProblem(terrain: string, objects: RoomObject[], tile: Tile): string | undefined {
  if (![tile.x, tile.y].every((value) => Number.isInteger(value) && value >= 1 && value <= 48)) {
    return "is not inside the room's border";
  }
  if (groundAt(terrain, tile) === "wall") return "is a wall";
  if (around(tile, 1).some((next) => isEdge(next) && groundAt(terrain, next) !== "wall")) return "touches an exit";
  const blocker = objects.find((object) => range(object, tile) === 0 && !["road", "rampart"].includes(object.type));
  return blocker && `holds a ${blocker.type}`;
}

/** The tile with the shortest walks to the sources and the controller, among those with the most space around. */
export function chooseSpawnTile(terrain: string, objects: RoomObject[], avoid: Tile[] = []): Tile {
  const avoided = new Set(avoid.map(indexOf));
  const goals = objects.filter(({ type }) => type === "source" || type === "controller");
  const walks = goals.map((goal) => stepsFrom(terrain, goal));
  const cost = (tile: Tile): number =>
    walks.reduce((sum, steps) => sum + (steps.get(indexOf(tile)) ?? ALL_TILES.length), 0) +
    (avoided.has(indexOf(tile)) ? AVOIDED_COST : 0);
  for (const space of [2, 1, 0]) {
    const tiles = ALL_TILES.filter(
      (tile) =>
        around(tile, space).every((near) => groundAt(terrain, near) !== "wall" && !isEdge(near)) &&
        goals.every((goal) => range(goal, tile) > space) &&
        !spawnTileProblem(terrain, objects, tile),
    );
    if (tiles.length > 0) return tiles.reduce((best, tile) => (cost(tile) < cost(best) ? tile : best));
  }
  throw new UserError("The room has no free tile for a spawn. Choose another room.");
}
