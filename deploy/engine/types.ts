import type { Doc } from "./storage/documents.ts";

export interface Tile {
  x: number;
  y: number;
}

/** A tile in a room. Without `room` it lies in the world's home room. Any room object serves as one. */
export interface Place extends Tile {
  room?: string;
}

export interface BodyPart {
  type: string;
  hits: number;
  boost?: string;
}

/** A creep, structure, site, source or drop, with the fields of the server's database. */
export interface RoomObject extends Doc, Tile {
  type: string;
  room: string;
  user?: string | null;
  name?: string;
  hits?: number;
  hitsMax?: number;
  store?: Record<string, number>;
  storeCapacity?: number;
  storeCapacityResource?: Record<string, number>;
  body?: BodyPart[];
  level?: number;
  progress?: number;
  progressTotal?: number;
  structureType?: string;
  /** Of a source or of dropped energy. */
  energy?: number;
}

export interface User extends Doc {
  username: string;
  cpu: number;
  cpuAvailable: number;
  gcl: number;
}

export interface RoomEvent {
  event: number;
  objectId: string;
  data?: Record<string, unknown>;
}

export const INVADER = "2";
export const SOURCE_KEEPER = "3";
