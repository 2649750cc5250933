// Puts the objects of a snapshot into a world: the game's fields and countdowns become the database's fields and times.
import { C, type Place, type RoomObject, type World } from "../engine/index.ts";
import type { Fields } from "../engine/storage/documents.ts";
import type { Thing } from "./schema.ts";

export interface Setting {
  world: World;
  room: string;
  /** The tick from which countdowns run. */
  tick: number;
  /** The local account that stands for a player. */
  userOf(name: string): string;
}

/** These count their cooldown down; all others note the tick at which it ends. */
const COUNTING_DOWN = ["link", "extractor"];

function defined(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Undefined for what the local engine does not have, such as a season's structures. */
export function addThing(thing: Thing, setting: Setting): RoomObject | undefined {
  const { world, room } = setting;
  const { kind, structureType = "", name, store } = thing;
  const place: Place = { room, x: thing.x, y: thing.y };
  const user = thing.owner === undefined ? undefined : setting.userOf(thing.owner);
  const after = timer(setting);
  const add = (type: string, fields: Fields): RoomObject => world.add(type, place, defined({ user, ...fields }));
  const nextRegenerationTime = after(thing.ticksToRegeneration);
  const decayTime = after(thing.ticksToDecay);
  switch (kind) {
    case "source":
      return add(kind, { energy: thing.energy, energyCapacity: thing.energyCapacity, nextRegenerationTime });
    case "mineral": {
      const { mineralType, mineralAmount, density } = thing;
      return add(kind, { mineralType, mineralAmount, density, nextRegenerationTime });
    }
    case "structure":
      if (structureType === "controller") return add(structureType, controllerFields(thing, setting));
      if (!C.CONSTRUCTION_COST[structureType]) return undefined;
      return world.addStructure(structureType, place, defined({ user, ...structureFields(thing, setting) }));
    case "site":
      if (!C.CONSTRUCTION_COST[structureType]) return undefined;
      return world.addSite(structureType, place, defined({ user, name, progress: thing.progress }));
    case "creep": {
      if (
        !thing.body?.every(({ type, boost }) => C.BODYPARTS_ALL.includes(type) && (!boost || C.BOOSTS[type]?.[boost]))
      )
        return undefined;
      const entries = thing.body.map(({ type, boost }) => (boost ? `${type}:${boost}` : type));
      const { body, hits, fatigue, isSpawning: spawning } = thing;
      const ageTime = after(thing.ticksToLive) ?? null;
      return world.addCreep(entries, place, defined({ user, name, store, body, hits, fatigue, spawning, ageTime }));
    }
    case "drop":
      return world.addDrop(thing.amount ?? 0, place, thing.resourceType);
    case "tombstone":
      return add(kind, { store, decayTime, deathTime: thing.deathTime, creepId: "0", creepName: name, creepBody: [] });
    case "ruin":
      return add(kind, {
        store,
        decayTime,
        destroyTime: thing.destroyTime,
        structure: { id: "0", type: structureType, user },
      });
    case "nuke":
      return add(kind, { landTime: after(thing.timeToLand), launchRoomName: thing.launchRoomName });
    default:
      return undefined;
  }
}

function timer({ tick }: Setting): (ticks: number | undefined) => number | undefined {
  return (ticks) => (ticks === undefined ? undefined : tick + ticks);
}

function controllerFields(thing: Thing, setting: Setting): Fields {
  const { level, progress = 0, safeModeAvailable, sign } = thing;
  const after = timer(setting);
  return {
    level,
    progress,
    safeModeAvailable,
    downgradeTime: after(thing.ticksToDowngrade),
    safeMode: after(thing.safeMode),
    safeModeCooldown: after(thing.safeModeCooldown),
    upgradeBlocked: after(thing.upgradeBlocked),
    sign: sign && { user: setting.userOf(sign.username), text: sign.text, time: sign.time, datetime: 0 },
  };
}

function structureFields(thing: Thing, setting: Setting): Fields {
  const { structureType = "", name, hits, hitsMax, isPublic, level, store, cooldown, spawning } = thing;
  const after = timer(setting);
  const mineral = structureType === "lab" ? thing.mineralType : undefined;
  return {
    name,
    hits,
    hitsMax,
    isPublic,
    level,
    store: store && { energy: 0, ...store },
    nextDecayTime: after(thing.ticksToDecay),
    ...(COUNTING_DOWN.includes(structureType) ? { cooldown } : { cooldownTime: after(cooldown) }),
    spawning: spawning && {
      ...defined({ name: spawning.name, needTime: spawning.needTime, directions: spawning.directions }),
      spawnTime: after(spawning.remainingTime),
    },
    ...(mineral && {
      storeCapacity: null,
      storeCapacityResource: { energy: C.LAB_ENERGY_CAPACITY, [mineral]: C.LAB_MINERAL_CAPACITY },
    }),
  };
}
