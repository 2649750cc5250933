import type { Player } from "../engine/index.ts";
import { LEASE_STATES, type Track } from "./data.ts";
import { TrackWriter } from "./track.ts";

/** The bot rewrites its stats this often, and parsing Memory on every tick would slow the run. */
export const STATS_TICKS = 10;

export interface Stats {
  time?: number;
  governor?: { posture?: number };
  launch?: { classes?: Record<string, { leased?: number; enhanced?: number } | null> };
}

/** Follows the posture and the leases that the bot publishes in `Memory.stats`. */
export class TimelineRecorder {
  readonly #writers = new Map<string, TrackWriter>();
  #nextLook = 0;

  observe(tick: number, bot: Player): void {
    if (tick < this.#nextLook) return;
    const { time, governor, launch } = readStats(bot);
    // Looking when the next stats are due shows each change on the tick that publishes it.
    this.#nextLook = (typeof time === "number" && time <= tick ? time : tick) + (time === undefined ? 1 : STATS_TICKS);
    if (governor?.posture !== undefined) this.#set("posture", tick, governor.posture + 1);
    for (const [name, lease] of Object.entries(launch?.classes ?? {})) {
      const state = lease?.enhanced ? "extra CPU" : lease?.leased ? "running" : "not running";
      this.#set(`lease.${name}`, tick, LEASE_STATES.indexOf(state));
    }
  }

  timelines(): Record<string, Track> {
    return Object.fromEntries([...this.#writers].map(([name, { track }]) => [name, track]));
  }

  #set(name: string, tick: number, value: number): void {
    if (!this.#writers.has(name)) this.#writers.set(name, new TrackWriter());
    this.#writers.get(name)!.set(tick, value);
  }
}

export function readStats(bot: Player): Stats {
  try {
    return bot.stats;
  } catch {
    // A scenario may have spoiled Memory on purpose, and that run deserves a report too.
    return {};
  }
}
