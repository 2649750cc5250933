// The fields that the engine gives new objects, for staging them directly.
import { C } from "./official/constants.ts";
import type { Fields } from "./storage/documents.ts";
import type { Ground } from "./terrain.ts";
import type { BodyPart } from "./types.ts";

export interface Surroundings {
  user: string;
  time: number;
  level: number;
  ground: Ground;
}

const hits = (amount: number) => ({ hits: amount, hitsMax: amount });
const general = (storeCapacity: number) => ({ store: { energy: 0 }, storeCapacity });
const limited = (energy: number, others = {}) => ({
  store: { energy: 0 },
  storeCapacityResource: { energy, ...others },
});

/** How many times a road's cost and hits exceed those on a plain. */
export function roadFactor(ground: Ground): number {
  return { plain: 1, swamp: C.CONSTRUCTION_COST_ROAD_SWAMP_RATIO, wall: C.CONSTRUCTION_COST_ROAD_WALL_RATIO }[ground];
}

/** A structure as it is when its site has just been finished. */
export function structureFields(type: string, { user, time, level, ground }: Surroundings): Fields {
  const unowned: Record<string, Fields> = {
    road: { ...hits(C.ROAD_HITS * roadFactor(ground)), nextDecayTime: time + C.ROAD_DECAY_TIME },
    constructedWall: { hits: C.WALL_HITS, hitsMax: C.WALL_HITS_MAX },
    container: {
      ...hits(C.CONTAINER_HITS),
      ...general(C.CONTAINER_CAPACITY),
      nextDecayTime: time + C.CONTAINER_DECAY_TIME,
    },
  };
  const owned: Record<string, Fields> = {
    spawn: { ...hits(C.SPAWN_HITS), ...limited(C.SPAWN_ENERGY_CAPACITY), spawning: null },
    extension: { ...hits(C.EXTENSION_HITS), ...limited(C.EXTENSION_ENERGY_CAPACITY[level]) },
    link: { ...hits(C.LINK_HITS), ...limited(C.LINK_CAPACITY), cooldown: 0 },
    storage: { ...hits(C.STORAGE_HITS), ...general(C.STORAGE_CAPACITY) },
    terminal: { ...hits(C.TERMINAL_HITS), ...general(C.TERMINAL_CAPACITY) },
    factory: { ...hits(C.FACTORY_HITS), ...general(C.FACTORY_CAPACITY), cooldown: 0 },
    tower: { ...hits(C.TOWER_HITS), ...limited(C.TOWER_CAPACITY) },
    rampart: {
      hits: C.RAMPART_HITS,
      hitsMax: C.RAMPART_HITS_MAX[level] ?? 0,
      nextDecayTime: time + C.RAMPART_DECAY_TIME,
    },
    observer: hits(C.OBSERVER_HITS),
    extractor: hits(C.EXTRACTOR_HITS),
    lab: {
      ...hits(C.LAB_HITS),
      ...limited(C.LAB_ENERGY_CAPACITY),
      storeCapacity: C.LAB_ENERGY_CAPACITY + C.LAB_MINERAL_CAPACITY,
      mineralAmount: 0,
      cooldown: 0,
    },
    powerSpawn: {
      ...hits(C.POWER_SPAWN_HITS),
      ...limited(C.POWER_SPAWN_ENERGY_CAPACITY, { power: C.POWER_SPAWN_POWER_CAPACITY }),
    },
    nuker: {
      ...hits(C.NUKER_HITS),
      ...limited(C.NUKER_ENERGY_CAPACITY, { G: C.NUKER_GHODIUM_CAPACITY }),
      cooldownTime: time + C.NUKER_COOLDOWN,
    },
  };
  if (unowned[type]) return { ...unowned[type], notifyWhenAttacked: true };
  if (owned[type]) return { ...owned[type], user, notifyWhenAttacked: true };
  const known = Object.keys({ ...unowned, ...owned }).join(", ");
  throw new Error(`No player can build a "${type}". Use add() for it, or one of ${known}.`);
}

/** Reads a body such as `"2 work, carry, 3 heal:LHO2"`, or a list of such entries. */
export function parseBody(body: string | string[]): BodyPart[] {
  return (typeof body === "string" ? body.split(",") : body).flatMap((entry) => {
    const [, count, type, boost] = /^\s*(\d+)?\s*([a-z_]+)(?::(\w+))?\s*$/.exec(entry) ?? [];
    if (!C.BODYPARTS_ALL.includes(type) || (boost && !C.BOOSTS[type]?.[boost])) {
      throw new Error(`"${entry}" is not a body entry. Write them as "2 work, carry, 3 heal:LHO2".`);
    }
    return Array.from({ length: Number(count ?? 1) }, () => ({ type, hits: 100, boost }));
  });
}

export function creepFields(body: BodyPart[], time: number): Fields {
  const carried = body.filter(({ type }) => type === "carry");
  const capacity = carried.reduce((sum, { boost = "" }) => sum + (C.BOOSTS.carry[boost]?.capacity ?? 1), 0);
  const lifetime = body.some(({ type }) => type === "claim") ? C.CREEP_CLAIM_LIFE_TIME : C.CREEP_LIFE_TIME;
  return {
    body,
    ...hits(body.length * 100),
    ...general(capacity * C.CARRY_CAPACITY),
    ageTime: time + lifetime,
    spawning: false,
    fatigue: 0,
    actionLog: {},
  };
}
