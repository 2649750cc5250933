// What a report holds. The recorder writes it and the page reads it, so this file may use neither Node nor the DOM.

export const ROOM_SIZE = 50;
export const ROOM_AREA: number = ROOM_SIZE * ROOM_SIZE;

/** A whole number over time, as pairs: ticks since the last change, size of the change. It starts at tick 0 as 0. */
export type Track = number[];

/** The actions that the replay draws as a beam, named as in the engine's `actionLog`. */
export const ACTIONS = [
  "harvest",
  "upgradeController",
  "build",
  "repair",
  "reserveController",
  "attack",
  "rangedAttack",
  "heal",
  "rangedHeal",
  "transferEnergy",
] as const;

export type Gauge =
  /** The tile, as `y * ROOM_SIZE + x`. */
  | "place"
  /** 0, or `(index in ACTIONS + 1) * ROOM_AREA + the target's tile`. */
  | "action"
  | "energy"
  /** Everything held that is not energy. */
  | "cargo"
  | "capacity"
  | "progress"
  | "goal"
  | "hits"
  | "hitsMax"
  | "level"
  /** 1 for a spawn at work and for the creep inside it. */
  | "spawning";

/** What does not change in an object's life. */
export interface Identity {
  /** The engine's type, such as `creep`, `extension` or `constructionSite`. */
  kind: string;
  /** A creep's or spawn's name, a site's structure, or the resource of a mineral or a drop. */
  label?: string;
  role?: string;
  body?: string;
  /** Set when it belongs to another player. */
  foreign?: true;
  /** That player's name. */
  owner?: string;
}

/** One object's stay in one room. */
export interface Thing extends Identity {
  /** The first and last tick on which it was there. */
  from: number;
  to: number;
  /** A gauge that stayed 0 is left out. */
  tracks: Partial<Record<Gauge, Track>>;
}

export interface Ground {
  name: string;
  /** One digit a tile, row by row: bit 1 is wall, bit 2 is swamp. */
  terrain: string;
}

export interface RoomRecord extends Ground {
  /** The tick on which the bot first had something there. */
  from: number;
  things: Thing[];
}

/** Curves that share their ticks. Names are dotted, such as `cpu.code` or `population.hauler`. */
export interface Curves {
  ticks: number[];
  values: Record<string, number[]>;
}

export interface Milestone {
  room: string;
  level: number;
  tick: number;
}

export interface ConsoleLine {
  tick: number;
  text: string;
  error: boolean;
  /** How many times in a row it was printed. */
  count: number;
}

export interface Totals {
  controlPoints: number;
  creeps: number;
  /** Means over every tick. */
  codeCpu: number;
  intentCpu: number;
  errors: number;
}

/** The values of each `lease.<class>` timeline. In these and in `posture`, 0 means that the bot did not say. */
export const LEASE_STATES = ["unknown", "not running", "running", "extra CPU"] as const;

/** A room on the map of the empire. */
export interface KnownRoom {
  name: string;
  kind: "colony" | "remote" | "foreign" | "known";
  sources: number;
  /** What there is to say of it, a short line each. */
  notes: string[];
  threats: string[];
  /** The colonies that have a mission in it. */
  homes: string[];
}

export interface Report {
  title: string;
  subtitle: string;
  from: number;
  to: number;
  rooms: RoomRecord[];
  empire: KnownRoom[];
  curves: Curves;
  timelines: Record<string, Track>;
  milestones: Milestone[];
  console: { lines: ConsoleLine[]; omitted: number };
  totals: Totals;
}
