// Reads the engine's objects in the report's terms.
import { indexOf } from "../engine/terrain.ts";
import type { RoomObject, Tile } from "../engine/types.ts";
import { ACTIONS, ROOM_AREA, type Gauge, type Identity } from "./data.ts";

/** The points that each controller level takes. Not the engine's constant, since `qm watch` runs without the engine. */
const LEVEL_GOALS = [0, 200, 45_000, 135_000, 405_000, 1_215_000, 3_645_000, 10_935_000];

const total = (amounts: Record<string, number> | undefined): number =>
  Object.values(amounts ?? {}).reduce((sum, amount) => sum + (amount || 0), 0);

/** Names are `<role>-<home room>-<serial>`. */
export function roleOf(name: string = ""): string {
  return /^([a-zA-Z]+)-/.exec(name)?.[1] ?? "other";
}

export function identify(object: RoomObject, botId: string, nameOf: (user: string) => string | undefined): Identity {
  const { type, user, name, body } = object;
  const label = name ?? object.structureType ?? object.mineralType ?? object.depositType ?? object.resourceType;
  const parts = [...Map.groupBy(body ?? [], (part) => part.type)];
  return {
    kind: type === "energy" ? "drop" : type,
    label: label ? String(label) : undefined,
    role: type === "creep" && user === botId ? roleOf(name) : undefined,
    body: parts.map(([part, all]) => `${all.length} ${part}`).join(", ") || undefined,
    foreign: user && user !== botId ? true : undefined,
    owner: user && user !== botId ? nameOf(user) : undefined,
  };
}

export function energyOf(object: RoomObject): number {
  return object.store?.energy ?? object.energy ?? 0;
}

function cargoOf(object: RoomObject): number {
  if (object.type === "energy") return Number(object[String(object.resourceType)] ?? 0) - energyOf(object);
  return object.store ? total(object.store) - energyOf(object) : Number(object.mineralAmount ?? 0);
}

function actionOf(object: RoomObject): number {
  const log = object.actionLog as Record<string, Tile | null> | undefined;
  const index = log ? ACTIONS.findIndex((action) => log[action]) : -1;
  return log && index >= 0 ? (index + 1) * ROOM_AREA + indexOf(log[ACTIONS[index]]!) : 0;
}

/** What can change. */
export function measure(object: RoomObject): Record<Gauge, number> {
  const { type, level = 0 } = object;
  return {
    place: indexOf(object),
    action: actionOf(object),
    energy: energyOf(object),
    cargo: cargoOf(object),
    capacity: object.storeCapacity || total(object.storeCapacityResource) || Number(object.energyCapacity ?? 0),
    progress: object.progress ?? 0,
    goal: (type === "controller" ? LEVEL_GOALS[level] : object.progressTotal) ?? 0,
    hits: object.hits ?? 0,
    hitsMax: object.hitsMax ?? 0,
    level,
    spawning: object.spawning ? 1 : 0,
  };
}
