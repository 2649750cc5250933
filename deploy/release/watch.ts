import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../cli/errors.ts";
import { progress } from "../cli/progress.ts";
import type { Connection } from "../live/connection.ts";
import type { Feed } from "../live/feed.ts";
import { gameTime } from "../live/game.ts";
import { readStats, SILENT_AFTER_TICKS } from "../live/stats.ts";

/** Half of the official servers' 120 requests a minute. */
const POLL_MS = 1000;
const STATS_TICKS = 10;
/** The tick under way at the switch still runs the old code. */
const HANDOVER_TICKS = 2;
const STANDSTILL_MINUTES = 5;

export interface Trial {
  ticks: number;
  /** How many uncaught errors, and how many faults, still pass. */
  tolerate: number;
  /** `faults.total` before the switch. */
  faults: number;
}

/** Judges new code by what the server tells of it. */
class Judge {
  /** The tick of the newest stats that the new code wrote, or else of the switch. */
  heard: number;
  readonly #trial: Trial;
  readonly #start: number;
  #now: number;
  #statsRead: number;
  #faults = 0;
  readonly #errors: string[] = [];

  constructor(trial: Trial, start: number) {
    this.#trial = trial;
    this.heard = this.#start = this.#now = this.#statsRead = start;
  }

  thrown(text: string): void {
    if (this.#now >= this.#start + HANDOVER_TICKS) this.#errors.push(text.split("\n")[0]);
  }

  /** Returns whether the world has moved on. */
  async look(connection: Connection): Promise<boolean> {
    const before = this.#now;
    const now = await gameTime(connection);
    if (now >= this.#statsRead + STATS_TICKS) {
      const stats = await readStats(connection);
      const written = stats.get("time") ?? 0;
      if (written >= this.#start + HANDOVER_TICKS) this.heard = written;
      this.#faults = (stats.get("faults.total") ?? 0) - this.#trial.faults;
      this.#statsRead = now;
    }
    return (this.#now = now) > before;
  }

  get trouble(): string | undefined {
    const { tolerate } = this.#trial;
    const silence = this.#statsRead - this.heard;
    if (this.#errors.length > tolerate) return `it threw ${this.#errors.length} times (${this.#errors[0]})`;
    if (this.#faults > tolerate) return `it had ${this.#faults} traps or timeouts`;
    return silence > SILENT_AFTER_TICKS ? `it wrote no Memory.stats for ${silence} ticks` : undefined;
  }
}

/** Watches code that has just gone live. Returns what is wrong with it, or nothing once it has passed. */
export async function watch(connection: Connection, feed: Feed, trial: Trial): Promise<string | undefined> {
  const start = await gameTime(connection);
  const judge = new Judge(trial, start);
  feed.on("thrown", (text) => judge.thrown(text));
  const bar = progress("Watching", trial.ticks);
  try {
    for (let moved = Date.now(); !judge.trouble && judge.heard < start + trial.ticks;) {
      if (Date.now() - moved > STANDSTILL_MINUTES * 60_000) return `no tick was seen for ${STANDSTILL_MINUTES} minutes`;
      await sleep(POLL_MS);
      // A request that fails says nothing about the code.
      if (await judge.look(connection).catch(unlessFatal)) moved = Date.now();
      bar.update(Math.min(judge.heard - start, trial.ticks));
    }
    return judge.trouble;
  } finally {
    bar.stop();
  }
}

function unlessFatal(error: unknown): false {
  if (error instanceof UserError) return false;
  throw error;
}
