// The bot's own planner, run outside the game. `src/colony/layout/preview.rs` holds the other side of both formats.
import { ALL_TILES, indexOf } from "../engine/terrain.ts";
import type { Tile } from "../engine/types.ts";

export interface Thing extends Tile {
  type: string;
  user?: string | null | undefined;
  hits?: number | null | undefined;
  hitsMax?: number | null | undefined;
}

/** A room as a server's database has it. */
export interface Plot {
  room: string;
  terrain: string;
  objects: Thing[];
  /** Whose structures the plan is drawn around. Those of others count as a former owner's. */
  user?: string | undefined;
}

export interface Slot extends Tile {
  type: string;
  /** The first controller level at which the plan wants it. */
  level: number;
}

export interface Plan {
  /** Within a type, in the order of building. Empty for a room that holds no base at all. */
  slots: Slot[];
  firstSpawn: Tile | undefined;
  filler: Tile | undefined;
  /** The line of ramparts that keeps attackers out of range. */
  perimeter: Tile[];
  /** The buildings and roads behind that line that get ramparts, as an archer outside could hit them. */
  cover: Tile[];
  /** What the towers deal in a tick on the line's weakest tile. */
  firepower: number;
  /** The tiles beside the controller that get ramparts. */
  controllerRing: Tile[];
  /** A former owner's walls that are in the way, and that the bot removes. */
  cleared: Tile[];
  whole: boolean;
  score: { total: number; logistics: number; completeness: number; compactness: number };
  flaws: { code: string; text: string }[];
}

export type Planner = (plot: Plot) => Plan;

export const BUILDABLE = new Set(
  `spawn extension tower storage link terminal lab factory powerSpawn nuker observer extractor container road rampart
  constructedWall`.split(/\s+/),
);
const IMMOVABLE = new Set(["portal", "keeperLair", "deposit"]);

let bindings: Promise<{ plan_room(room: string): string | undefined }> | undefined;

/** Builds the bot if need be. */
export async function loadPlanner(): Promise<Planner> {
  const { instantiate } = await import("../build/index.ts");
  const wasm = await (bindings ??= instantiate());
  return (plot) => {
    const answer = wasm.plan_room(JSON.stringify(request(plot)));
    if (answer === undefined) throw new Error(`The planner could not read ${plot.room}.`);
    return read(answer);
  };
}

function request({ terrain, objects, user }: Plot): object {
  const tiles = (type: string) => objects.filter((object) => object.type === type).map(indexOf);
  // Of several minerals the bot works the one under its extractor, or else the last.
  const minerals = tiles("mineral").toSorted((a, b) => b - a);
  const mineral = minerals.find((tile) => tiles("extractor").includes(tile)) ?? minerals[0];
  const structures = objects.flatMap((object) => {
    const isSpareMineral = object.type === "mineral" && indexOf(object) !== mineral;
    // The planner takes a wall without hits for one that will never go.
    if (IMMOVABLE.has(object.type) || isSpareMineral) return [["constructedWall", indexOf(object), null, 0]];
    const isOurs = object.user ? object.user === user : null;
    // Below RCL2 a wall's most hits read 0, although it can be destroyed.
    const hitsMax = object.hitsMax || object.hits || 0;
    return BUILDABLE.has(object.type) ? [[object.type, indexOf(object), isOurs, hitsMax]] : [];
  });
  return {
    terrain,
    controller: tiles("controller")[0],
    // In the order in which the bot sees them, as it breaks ties.
    sources: tiles("source").toSorted((a, b) => a - b),
    mineral,
    structures: structures.toSorted((a, b) => Number(a[1]) - Number(b[1])),
  };
}

function read(answer: string): Plan {
  const {
    slots,
    firstSpawn,
    filler,
    perimeter,
    cover = [],
    firepower = 0,
    controllerRing,
    cleared = [],
    whole,
    score,
    total,
    flaws,
  } = JSON.parse(answer);
  return {
    slots: slots.map(([type, tile, level]: [string, number, number]) => ({ type, ...ALL_TILES[tile], level })),
    firstSpawn: ALL_TILES[firstSpawn],
    filler: ALL_TILES[filler],
    perimeter: perimeter.map((tile: number) => ALL_TILES[tile]),
    cover: cover.map((tile: number) => ALL_TILES[tile]),
    firepower,
    controllerRing: controllerRing.map((tile: number) => ALL_TILES[tile]),
    cleared: cleared.map((tile: number) => ALL_TILES[tile]),
    whole,
    score: { ...score, total },
    flaws: flaws.map(([code, text]: string[]) => ({ code, text })),
  };
}
