// The parts of the official server's modules that the harness calls. They ship without types.
import type { Doc, Fields } from "../storage/documents.ts";
import type { RoomObject } from "../types.ts";

/** Orders by room, then by object id, then by action. `notify` and `global` stand beside the rooms. */
export type Intents = Record<string, Record<string, Record<string, Fields>>>;

export interface RunResult {
  type?: "done" | "error";
  error?: string;
  usedCleanTime?: number;
  intentsCpu?: number;
  intents?: Intents;
  memory?: { data: string };
  memorySegments?: Record<string, string>;
  visual?: Record<string, string>;
  console?: { log: { message: string; escape: boolean }[]; results: string[] };
}

export interface RuntimeData extends Fields {
  cpu: number;
  time: number;
  roomObjects: Record<string, RoomObject>;
  userMemory: { data: string };
}

export interface Driver {
  config: { mainLoopResetInterval: number };
  connect(processType: string): Promise<unknown>;
  getAllUsers(): Promise<Doc[]>;
  saveUserMemory(user: string, memory: { data: string }): Promise<unknown>;
  saveUserMemorySegments(user: string, segments: Record<string, string>): Promise<unknown>;
  saveUserIntents(user: string, intents: Intents): Promise<unknown>;
  getAllRoomsNames(): Promise<string[]>;
  getRoomIntents(room: string): Promise<unknown>;
  getRoomObjects(room: string): Promise<{ objects: Record<string, RoomObject>; users: unknown }>;
  getRoomTerrain(room: string): Promise<unknown>;
  getRoomInfo(room: string): Promise<unknown>;
  getRoomFlags(room: string): Promise<unknown>;
  clearRoomIntents(room: string): Promise<unknown>;
  incrementGameTime(): Promise<unknown>;
  updateAccessibleRoomsList(): Promise<unknown>;
  updateRoomStatusData(): Promise<unknown>;
  getAllTerrainData(): Promise<unknown>;
  sendNotification(user: string, message: string): Promise<unknown>;
  mapViewSave(): unknown;
  history: object;
}

/** A function in a player's isolate. */
export interface Reference {
  applySync(receiver: undefined, args: unknown[], options?: object): unknown;
  release(): void;
}

export interface HeapStatistics {
  used_heap_size: number;
  externally_allocated_size: number;
}

export interface Vm {
  isolate: {
    isDisposed: boolean;
    getHeapStatisticsSync(): HeapStatistics;
    createContextSync(): { evalSync(code: string): unknown; release(): void };
  };
  context: {
    evalSync(code: string, options: object): unknown;
    global: { setSync(name: string, value: unknown): void };
  };
  start: object;
  /** Evaluates the text of a function inside the runtime's closure and calls it. */
  evalFn(source: string): void;
}

export interface Vms {
  init(): void;
  get(user: string): Vm | undefined;
  clear(user: string): void;
  clearAll(): void;
}

/** The game's constants. Those that are not listed are plain numbers. */
export type Constants = Record<string, number> & {
  CONSTRUCTION_COST: Record<string, number>;
  CONTROLLER_LEVELS: Record<number, number>;
  CONTROLLER_DOWNGRADE: Record<number, number>;
  EXTENSION_ENERGY_CAPACITY: Record<number, number>;
  RAMPART_HITS_MAX: Record<number, number>;
  MINERAL_DENSITY: Record<number, number>;
  BOOSTS: Record<string, Record<string, { capacity?: number }>>;
  BODYPARTS_ALL: string[];
  BODYPART_COST: Record<string, number>;
  OBSTACLE_OBJECT_TYPES: string[];
};
