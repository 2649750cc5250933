/** What a recording holds. The bot and `qm replay` both use this file. */

/** Raise it with any change to these types, or to where an existing answer of `js/bridge` has its words. */
export const FORMAT = 1;

/** The first of the ten segments for each kind of recording. Only the latest of a kind is kept. */
export const FIRST_SEGMENTS = { ordered: 60, fault: 80 };
export const SEGMENTS_EACH = 10;
export type Kind = keyof typeof FIRST_SEGMENTS;

export type Value = number | string | boolean | null | number[];

/** A call from wasm to the bridge. One that answers in words is without its buffer and capacity. */
export type Call = [name: string, args: Value[], result?: Value, words?: number[], texts?: string[]];

/** A call from the loader to wasm: the start, the loop or a console line. */
export interface Run {
  name: string;
  args: string[];
  calls: Call[];
}

/** A recording is one of these a line, as JSON. */
export interface Tick {
  tick: number;
  runs: Run[];
  /** What the handles that are new in this tick stand for. */
  names: Record<number, string>;
}

/** The failure of the last run. */
export interface Failure {
  tick: number;
  timeout: boolean;
  message: string;
  /** Its last call never returned to wasm. */
  isInCall: boolean;
}

export interface Cover {
  /** The digest of the wasm. */
  build: string;
  shard: string;
  first: number;
  /** Fewer than `last - first + 1` if the game skipped some. */
  ticks: number;
  last: number;
  end: keyof typeof ENDS;
  failure?: Failure;
}

/** What travels through the segments. Each block is a gzip member in base64. */
export interface Parcel {
  cover: Cover;
  blocks: string[];
}

const ENDS = {
  done: "",
  full: " It stopped early, because its segments were full.",
  restart: " It stopped early, because Memory was edited and the bot restarted.",
  failure: " It ends with a failure.",
};

export function segmentsOf(kind: Kind): number[] {
  return Array.from({ length: SEGMENTS_EACH }, (_, place) => FIRST_SEGMENTS[kind] + place);
}

export function segmentRange(kind: Kind): string {
  return `segments ${FIRST_SEGMENTS[kind]}-${FIRST_SEGMENTS[kind] + SEGMENTS_EACH - 1}`;
}

export function summary({ first, last, end }: Cover): string {
  return `Recorded ticks ${first} to ${last}.${ENDS[end]}`;
}
