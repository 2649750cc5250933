import { C, type RoomObject, type Tile, type World } from "../engine/index.ts";
import { loadPlanner, type Plan } from "./planner.ts";
import { plotOf, withSpawn } from "./plots.ts";

export interface StagedOptions {
  level: number;
  /** The level whose structures stand. The default is `level`; one less stages a colony that has just risen. */
  built?: number;
  /** The first spawn's tile. The default is the planner's choice. */
  at?: Tile;
  /** Energy in the Storage, if one stands. */
  storage?: number;
  /** Hits of the ramparts that `growth` has at that level. The default is the `growth` target; 0 gives none. */
  rampartHits?: number;
  /** Whether spawns, extensions and towers are full. They are by default. */
  filled?: boolean;
  /** Types to leave out. "perimeter" stands for its ramparts, the cover behind it and those beside the controller. */
  without?: string[];
  /** Off by default, as a grown colony's first safe mode is long past. */
  safeMode?: boolean;
}

/** The levels from which a staged colony has these. */
const FIRST_LEVEL: Record<string, number> = { container: 3, road: 4, rampart: 4, perimeter: 5, cover: 6 };
const RAMPART_TARGET = [0, 0, 0, 0, 20_000, 50_000, 100_000, 300_000, 1_000_000];
const GUARDED = ["spawn", "storage", "tower", "terminal"];

/** Stages a colony as the bot's own plan has it at a level. It has no creeps and no Memory. */
export async function stageColony(
  world: World,
  room: string,
  options: StagedOptions,
): Promise<{ plan: Plan; spawn: RoomObject }> {
  const { level, built = level, at, storage = 50_000, filled = true, without = [], safeMode = false } = options;
  const bare = plotOf(world, room);
  const plan = (await loadPlanner())(at ? withSpawn(bare, at) : bare);
  const spawn = world.found(room, { at: plan.firstSpawn, level, safeMode });
  const stands = (type: string) => built >= (FIRST_LEVEL[type] ?? 1) && !without.includes(type);

  for (const { type, x, y, level: from } of plan.slots) {
    const isFirstSpawn = type === "spawn" && x === spawn.x && y === spawn.y;
    if (from > built || !stands(type) || isFirstSpawn) continue;
    world.addStructure(type, { room, x, y }, type === "storage" ? { store: { energy: storage } } : {});
  }
  const hits = Math.min(options.rampartHits ?? RAMPART_TARGET[level], C.RAMPART_HITS_MAX[level] ?? 0);
  if (stands("rampart") && hits > 0) {
    const cover = stands("cover") ? plan.cover.filter(({ x, y }) => world.objects({ room, x, y }).length > 0) : [];
    const outer = stands("perimeter") ? [...plan.controllerRing, ...plan.perimeter, ...cover] : [];
    const tiles = [...world.objects({ room, type: { $in: GUARDED } }), ...outer];
    for (const { x, y } of new Map(tiles.map((tile) => [`${tile.x},${tile.y}`, tile])).values())
      world.addStructure("rampart", { room, x, y }, { hits });
  }
  if (filled) world.fillEnergy(room);
  return { plan, spawn };
}
