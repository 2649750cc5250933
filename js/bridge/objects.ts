/** Answers about one object. */

import { put, putList } from "./answer.ts";
import { parts, resources } from "./codes.ts";
import { objectOf } from "./handles.ts";
import { helpingEffect } from "./power-creeps.ts";
import { Table } from "./table.ts";

/** The numbers that any game object may have. */
interface Properties {
  energy?: number;
  store?: StoreDefinition;
  hits?: number;
  hitsMax?: number;
  level?: number;
  isPowerEnabled?: boolean;
  cooldown?: number;
  progress?: number;
  fatigue?: number;
  spawning?: boolean | Spawning | null;
  ticksToLive?: number;
  ticksToRegeneration?: number;
  amount?: number;
  mineralAmount?: number;
  power?: number;
  density?: number;
  lastCooldown?: number;
  ticksToDecay?: number;
  ticksToSpawn?: number;
  ticksToDeploy?: number;
  effects?: RoomObjectEffect[];
  isActive?(): boolean;
}

function spawningTicks({ spawning }: Properties): number {
  if (!spawning) return 0;
  return spawning === true ? 1 : Math.max(1, spawning.remainingTime);
}

function disruption({ effects }: Properties): number {
  for (const effect of effects ?? []) {
    if (effect.effect === PWR_DISRUPT_SPAWN || effect.effect === PWR_DISRUPT_TERMINAL) return 100;
    if (effect.effect === PWR_DISRUPT_TOWER && "level" in effect)
      return Math.round(100 * (1 - (POWER_INFO[PWR_DISRUPT_TOWER].effect[effect.level - 1] ?? 1)));
  }
  return 0;
}

/** By the names of `Property` in `src/kernel/world/host.rs`. */
export const PROPERTIES = new Table<(object: Properties) => number | undefined>("properties", {
  // The game builds a store anew for each object and tick, so the plain `energy` is tried first.
  energy: (object) => object.energy ?? object.store?.energy,
  hits: (object) => object.hits,
  hitsMax: (object) => object.hitsMax,
  cooldown: (object) => object.cooldown,
  progress: (object) => object.progress,
  fatigue: (object) => object.fatigue,
  spawning: spawningTicks,
  ticksToLive: (object) => object.ticksToLive,
  ticksToRegeneration: (object) => object.ticksToRegeneration,
  amount: (object) => object.amount ?? object.mineralAmount ?? object.power,
  active: (object) => Number(object.isActive?.()),
  density: (object) => object.density,
  lastCooldown: (object) => object.lastCooldown,
  ticksToDecay: (object) => object.ticksToDecay,
  ticksToSpawn: (object) => object.ticksToSpawn,
  disruption,
  effectLevel: (object) => helpingEffect(object)?.level,
  effectTicks: (object) => helpingEffect(object)?.ticksRemaining,
  level: (object) => object.level,
  ticksToDeploy: (object) => object.ticksToDeploy,
  ticksToCollapse: (object) => object.effects?.find((it) => it.effect === EFFECT_COLLAPSE_TIMER)?.ticksRemaining,
  powerEnabled: (object) => Number(object.isPowerEnabled),
});

export function property(handle: number, which: number): number {
  const object = objectOf<Properties>(handle);
  return Math.max(0, (object && PROPERTIES.byCode[which]?.(object)) || 0);
}

export function putStore(store: Partial<Record<ResourceConstant, number>> = {}): void {
  // A store is a proxy, on which `Object.entries` costs more than twice as much.
  putList(Object.keys(store), (resource) => {
    put(resources.code(resource));
    put(store[resource as ResourceConstant] ?? 0);
  });
}

export function putBody(creep: Creep | null): void {
  putList(creep?.body ?? [], ({ type, boost, hits }) => {
    put(parts.code(type));
    put(resources.code(boost));
    put(hits);
  });
}
