import type { Modules } from "../build/modules.ts";
import type { World, WorldOptions } from "../engine/index.ts";
import type { Start } from "../server/start.ts";

/** One measured number. `key` names it in the JSON, and `label` in the table. */
export interface Figure {
  key: string;
  label: string;
  /** Null for what was not reached or not seen. */
  value: number | null;
  /** Words that the table shows after the number, such as how a fight ended. */
  note?: string;
  unit: "CPU" | "ticks" | "bytes" | "characters" | "a tick" | "%" | "energy" | "";
  /** The most that the project allows itself. */
  budget?: number | undefined;
}

/** What the command's flags ask for. */
export interface Setup extends Start {
  /** The race stops at this RCL or after this many ticks, whichever comes first. */
  level: number;
  ticks: number;
}

export interface Bench {
  setup: Setup;
  modules: Modules;
  /** A fresh world on the chosen map, with the release build. The bot's uncaught errors and faults in it fail the bench. */
  world(options?: WorldOptions): Promise<World>;
  /** Runs at most `ticks` with a progress bar, and stops early once `done` holds. */
  play(world: World, what: string, ticks: number, done?: () => boolean): Promise<void>;
}

/** The default export of each file in cases/. The file's name is the case's. */
export interface Case {
  about: string;
  /** Leaves the case out of a plain `qm bench`, which should end in a few minutes. */
  long?: boolean;
  /** How many rooms with two sources the map must have. */
  colonies?: number;
  run(bench: Bench): Promise<Figure[]> | Figure[];
}
