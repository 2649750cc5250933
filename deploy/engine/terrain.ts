// Terrain as the server stores it: 2,500 digits, row by row, where bit 1 is a wall and bit 2 a swamp.
import type { Tile } from "./types.ts";

export type Ground = "plain" | "wall" | "swamp";

/** A room's terrain: the server's 2,500 digits, 50 rows drawn with `#`, `~` and `.`, or a function of the tile. */
export type TerrainSource = string | string[] | ((x: number, y: number) => Ground);

export const SIZE = 50;
export const ALL_TILES: Tile[] = Array.from({ length: SIZE * SIZE }, (_, i) => ({
  x: i % SIZE,
  y: Math.floor(i / SIZE),
}));

const DIGITS: Record<Ground, string> = { plain: "0", wall: "1", swamp: "2" };
const DRAWN: Record<string, string> = { ".": "0", " ": "0", "#": "1", "~": "2" };

export function indexOf({ x, y }: Tile): number {
  return y * SIZE + x;
}

export function groundAt(terrain: string, tile: Tile): Ground {
  const digit = Number(terrain[indexOf(tile)]);
  return digit & 1 ? "wall" : digit & 2 ? "swamp" : "plain";
}

export function encodeTerrain(source: TerrainSource): string {
  if (typeof source === "function") return ALL_TILES.map(({ x, y }) => DIGITS[source(x, y)]).join("");
  const digits = [source]
    .flat()
    .join("")
    .replace(/[. #~]/g, (symbol) => DRAWN[symbol]);
  if (!/^[0-3]{2500}$/.test(digits)) throw new Error("Terrain is 2,500 digits from 0 to 3, or 50 rows of 50 of # ~ .");
  return digits;
}

export function range(a: Tile, b: Tile): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

export function isEdge({ x, y }: Tile): boolean {
  return x === 0 || y === 0 || x === SIZE - 1 || y === SIZE - 1;
}

/** The tiles of the room within a range of a tile, that tile included. */
export function around({ x, y }: Tile, reach: number): Tile[] {
  const tiles: Tile[] = [];
  for (let row = Math.max(0, y - reach); row <= Math.min(SIZE - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(SIZE - 1, x + reach); column++) {
      tiles.push({ x: column, y: row });
    }
  }
  return tiles;
}

/** Steps from a tile to each tile that can be walked to, by tile index, nearest first. */
export function stepsFrom(terrain: string, start: Tile): Map<number, number> {
  const steps = new Map([[indexOf(start), 0]]);
  for (const [index, distance] of steps) {
    for (const next of around(ALL_TILES[index], 1)) {
      if (!steps.has(indexOf(next)) && groundAt(terrain, next) !== "wall") steps.set(indexOf(next), distance + 1);
    }
  }
  return steps;
}

/** A room's place on the map, with E0S0 at 0,0. `sim` has none, and gives NaN. */
export function roomCoordinates(room: string): Tile {
  const [, horizontal, x, vertical, y] = /^([WE])(\d+)([NS])(\d+)$/.exec(room) ?? [];
  return { x: horizontal === "W" ? -Number(x) - 1 : Number(x), y: vertical === "N" ? -Number(y) - 1 : Number(y) };
}

/** The four rooms that share a border with one. */
export function neighboursOf(room: string): string[] {
  const { x, y } = roomCoordinates(room);
  const nameAt = (column: number, row: number): string =>
    (column < 0 ? `W${-column - 1}` : `E${column}`) + (row < 0 ? `N${-row - 1}` : `S${row}`);
  return [nameAt(x, y - 1), nameAt(x + 1, y), nameAt(x, y + 1), nameAt(x - 1, y)];
}
