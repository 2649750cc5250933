/** Answers about one object. */

import { put, putList } from "./answer.ts";
import { parts, resources } from "./codes.ts";
import { objectOf } from "./handles.ts";

/** The numbers that any game object may have. */
interface Properties {
  energy?: number;
  store?: StoreDefinition;
  hits?: number;
  cooldown?: number;
  progress?: number;
  fatigue?: number;
  spawning?: boolean | Spawning | null;
  ticksToLive?: number;
  ticksToRegeneration?: number;
  amount?: number;
  mineralAmount?: number;
  density?: number;
  lastCooldown?: number;
  ticksToDecay?: number;
  isActive?(): boolean;
}

function spawningTicks({ spawning }: Properties): number {
  if (!spawning) return 0;
  return spawning === true ? 1 : Math.max(1, spawning.remainingTime);
}

/** In the order of `Property` in `src/kernel/world/host.rs`. */
const PROPERTIES: readonly ((object: Properties) => number | undefined)[] = [
  // The game builds a store anew for each object and tick, so the plain `energy` is tried first.
  (object) => object.energy ?? object.store?.energy,
  (object) => object.hits,
  (object) => object.cooldown,
  (object) => object.progress,
  (object) => object.fatigue,
  spawningTicks,
  (object) => object.ticksToLive,
  (object) => object.ticksToRegeneration,
  (object) => object.amount ?? object.mineralAmount,
  (object) => Number(object.isActive?.()),
  (object) => object.density,
  (object) => object.lastCooldown,
  (object) => object.ticksToDecay,
];

export function property(handle: number, which: number): number {
  const object = objectOf<Properties>(handle);
  return (object && PROPERTIES[which]?.(object)) || 0;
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
