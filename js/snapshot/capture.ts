/** One room as plain data. `deploy/snapshot/schema.ts` describes the result. */

import { SCHEMA } from "./chunks.ts";

/** Copied from each object that has them, under the game's own names. */
const FIELDS = `structureType name hits hitsMax level progress progressTotal isPublic fatigue resourceType amount
  mineralType mineralAmount density launchRoomName safeModeAvailable cooldown ticksToLive ticksToDecay
  ticksToRegeneration ticksToDowngrade timeToLand safeMode safeModeCooldown upgradeBlocked deathTime
  destroyTime`.split(/\s+/);

type Found = RoomObject & _HasId & { owner?: Owner; store?: object };

/** What is not a plain field. */
function particulars(object: Found): object {
  if (object instanceof Source) return { energy: object.energy, energyCapacity: object.energyCapacity };
  if (object instanceof Creep) return { body: object.body, isSpawning: object.spawning };
  if (object instanceof StructureSpawn) return { spawning: object.spawning && { ...object.spawning } };
  if (object instanceof StructureController) return { sign: object.sign };
  if (object instanceof Tombstone) return { name: object.creep.name, owner: object.creep.owner.username };
  if (object instanceof Ruin)
    return {
      structureType: object.structure.structureType,
      owner: (object.structure as OwnedStructure).owner?.username,
    };
  return {};
}

function describe(kind: string, object: Found, ref: number): object {
  const fields = FIELDS.map((field) => [field, Reflect.get(object, field) ?? undefined]);
  return {
    ref,
    kind,
    x: object.pos.x,
    y: object.pos.y,
    owner: object.owner?.username,
    store: object.store && { ...object.store },
    ...Object.fromEntries(fields),
    ...particulars(object),
  };
}

function terrainOf(room: Room): string {
  const terrain = room.getTerrain();
  return Array.from({ length: 2500 }, (_, index) => terrain.get(index % 50, Math.floor(index / 50))).join("");
}

export function capture(room: Room): object {
  const kinds: Record<string, Found[]> = {
    source: room.find(FIND_SOURCES),
    mineral: room.find(FIND_MINERALS),
    structure: room.find(FIND_STRUCTURES),
    site: room.find(FIND_CONSTRUCTION_SITES),
    // `find` leaves out the creeps that are still in a spawn.
    creep: [...Object.values(Game.creeps).filter((creep) => creep.room === room), ...room.find(FIND_HOSTILE_CREEPS)],
    drop: room.find(FIND_DROPPED_RESOURCES),
    tombstone: room.find(FIND_TOMBSTONES),
    ruin: room.find(FIND_RUINS),
    nuke: room.find(FIND_NUKES),
  };
  // A creep that was ordered in this tick has no id, and is not in the world yet.
  const found = Object.entries(kinds).flatMap(([kind, objects]) =>
    objects.filter(({ id }) => id).map((object) => ({ kind, object })),
  );
  const { cpu, gcl, market, shard, time } = Game;
  return {
    schema: SCHEMA,
    room: room.name,
    shard: shard.name,
    tick: time,
    account: {
      name: room.controller?.owner?.username,
      cpu: cpu.limit,
      bucket: cpu.bucket,
      gcl: gcl.level,
      gclProgress: gcl.progress,
      credits: market.credits,
    },
    terrain: terrainOf(room),
    objects: found.map(({ kind, object }, ref) => describe(kind, object, ref)),
    ids: found.map(({ object }) => object.id),
    memory: RawMemory.get(),
  };
}
