// How often the watch may ask a server for something. What comes over the socket is not limited.
import { isOfficial } from "../live/entry.ts";
import type { Target } from "../live/target.ts";

const HOUR_MS = 3_600_000;

/** So many requests an hour, of which a few can be saved up. */
export class Allowance {
  readonly #gapMs: number;
  readonly #savedMs: number;
  /** When the allowance would be whole again. */
  #wholeAt = 0;

  constructor(anHour: number, saved: number) {
    this.#gapMs = HOUR_MS / anHour;
    this.#savedMs = (saved - 1) * this.#gapMs;
  }

  get waitSeconds(): number {
    return Math.max(0, Math.ceil((this.#wholeAt - this.#savedMs - Date.now()) / 1000));
  }

  /** Uses up one request, if there is one. */
  take(): boolean {
    if (this.waitSeconds > 0) return false;
    this.#wholeAt = Math.max(this.#wholeAt, Date.now()) + this.#gapMs;
    return true;
  }

  /** Obeys a server that has told us to wait. */
  pause(seconds: number): void {
    this.#wholeAt = Math.max(this.#wholeAt, Date.now() + seconds * 1000 + this.#savedMs);
  }
}

export interface Pace {
  isRationed: boolean;
  /** The least time between two briefings of one room, and between two reads of the stats. */
  refreshMs: number;
  briefings: Allowance;
  questions: Allowance;
  stats: Allowance;
  terrain: Allowance;
}

/**
 * The official servers allow 120 requests a minute, 360 console lines and 360 terrains an hour, and 1,440 reads of
 * Memory a day. The watch leaves about half of the lines to `qm console`, and 960 reads to `qm stats`.
 */
export function paceOf({ url }: Pick<Target, "url">): Pace {
  const isRationed = isOfficial(new URL(url));
  const allow = (anHour: number, saved: number) => new Allowance(isRationed ? anHour : 20_000, saved);
  return {
    isRationed,
    refreshMs: isRationed ? 30_000 : 2000,
    briefings: allow(120, 10),
    questions: allow(50, 15),
    stats: allow(15, 20),
    terrain: allow(120, 30),
  };
}
