/** What wasm reads in every tick. This is the loader's hottest code. */

import { put, putList } from "./answer.ts";
import { packedPos } from "./codes.ts";
import { epoch, handleOf } from "./handles.ts";
import { powerCreeps } from "./power-creeps.ts";
import { powerCreepsIn } from "./rooms.ts";

/** The simulator reports infinite CPU figures. */
const MOST_CPU = 10_000;

const packedRooms = new Map<string, number>();

function packedRoom(room: Room): number {
  if (room.controller) return packedPos(room.controller) >>> 16;
  let packed = packedRooms.get(room.name);
  if (packed === undefined) {
    packed = packedPos({ pos: new RoomPosition(0, 0, room.name) }) >>> 16;
    packedRooms.set(room.name, packed);
  }
  return packed;
}

function mix(digest: number, number: number): number {
  return Math.imul(digest ^ number, 0x01000193);
}

/** The game appends what is new, so the count and the last id show a change even when one came as another went. */
function mixList(digest: number, objects: readonly _HasId[]): number {
  const last = objects[objects.length - 1];
  return mix(mix(digest, objects.length), last ? handleOf(last.id) : 0);
}

function signature(room: Room, level: number): number {
  let digest = mixList(mixList(epoch, room.find(FIND_STRUCTURES)), room.find(FIND_CONSTRUCTION_SITES));
  if (level > 0) return digest;
  const holder = room.controller?.owner ?? room.controller?.reservation;
  if (holder) digest = mix(digest, handleOf(holder.username));
  return room.controller ? digest : mixList(digest, room.find(FIND_DEPOSITS));
}

function putRoom(room: Room): void {
  const level = room.controller?.my ? room.controller.level : 0;
  put(packedRoom(room));
  put(signature(room, level));
  put(level);
  put(room.energyAvailable);
  put(room.energyCapacityAvailable);
  put(room.find(FIND_HOSTILE_CREEPS).length + powerCreepsIn(room).length);
}

function putCreep(creep: AnyCreep): boolean {
  // One ordered earlier in this tick, before a restart, has no id yet.
  if (creep.id === undefined) return false;
  put(handleOf(creep.id));
  put(packedPos(creep));
  return true;
}

export function putFrame(): void {
  const { limit, tickLimit, bucket } = Game.cpu;
  put(Game.time);
  put(Math.min(limit || MOST_CPU, MOST_CPU));
  put(Math.min(tickLimit, MOST_CPU));
  put(Math.min(bucket, MOST_CPU));
  putList(Object.values(Game.rooms), putRoom);
  const creeps: AnyCreep[] = Object.values(Game.creeps);
  for (const creep of powerCreeps()) if (creep.room) creeps.push(creep);
  putList(creeps, putCreep);
}
