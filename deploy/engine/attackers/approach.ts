import type { WorldMap } from "../map.ts";
import { ALL_TILES, indexOf, isEdge, stepsFrom } from "../terrain.ts";
import type { Place, Tile } from "../types.ts";

const SIDES = {
  top: ({ y }: Tile) => y === 0,
  right: ({ x }: Tile) => x === 49,
  bottom: ({ y }: Tile) => y === 49,
  left: ({ x }: Tile) => x === 0,
};

export type Side = keyof typeof SIDES;

/** Free tiles just inside the exit with the shortest walk to the room's spawn or controller, or with the longest. */
export function approach(map: WorldMap, room: string, side?: Side, isFar: boolean = false): Required<Place>[] {
  const terrain = map.terrain(room);
  const heart = map.objects({ room, type: "spawn" })[0] ?? map.controller(room);
  const walk = (from: Tile) => [...stepsFrom(terrain, from).keys()].map((index) => ALL_TILES[index]);
  const exit = walk(heart)
    .filter(side ? SIDES[side] : isEdge)
    .at(isFar ? -1 : 0);
  if (!exit) throw new Error(`No exit${side ? ` at the ${side}` : ""} leads into ${room}.`);
  const free = new Set(map.freeTiles({ ...exit, room }).map(indexOf));
  return walk(exit).flatMap((tile) => (free.has(indexOf(tile)) && !isEdge(tile) ? { ...tile, room } : []));
}
