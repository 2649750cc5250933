import { SILENT_AFTER_TICKS, type Stats } from "../live/stats.ts";

const STATS_TICKS = 10;
/** The tick under way at the switch still runs the old code. */
const HANDOVER_TICKS = 2;

export interface Trial {
  ticks: number;
  /** How many uncaught errors, and how many faults, still pass. */
  tolerate: number;
  /** `faults.total` before the switch. */
  faults: number;
}

/** Judges new code by what the server has told of it. What could not be read counts neither way. */
export class Judge {
  readonly #trial: Trial;
  readonly #start: number;
  #now: number;
  #statsRead: number;
  /** The tick of the newest stats that the new code wrote, or else of the switch. */
  #heard: number;
  #faults = 0;
  readonly #errors: string[] = [];

  constructor(trial: Trial, start: number) {
    this.#trial = trial;
    this.#heard = this.#start = this.#now = this.#statsRead = start;
  }

  thrown(text: string): void {
    if (this.#now >= this.#start + HANDOVER_TICKS) this.#errors.push(text.split("\n")[0]);
  }

  /** Returns whether the world has moved on. */
  takeTime(now: number): boolean {
    const before = this.#now;
    return (this.#now = now) > before;
  }

  takeStats(stats: Stats): void {
    const written = stats.get("time") ?? 0;
    this.#statsRead = this.#now;
    if (written < this.#start + HANDOVER_TICKS) return;
    this.#heard = written;
    this.#faults = (stats.get("faults.total") ?? 0) - this.#trial.faults;
  }

  get wantsStats(): boolean {
    return this.#now >= this.#statsRead + STATS_TICKS;
  }

  /** How many ticks of the trial the new code is known to have run. */
  get proven(): number {
    return Math.min(this.#heard - this.#start, this.#trial.ticks);
  }

  get trouble(): string | undefined {
    const { tolerate } = this.#trial;
    const silence = this.#statsRead - this.#heard;
    if (this.#errors.length > tolerate) return `it threw ${this.#errors.length} times (${this.#errors[0]})`;
    if (this.#faults > tolerate) return `parts of it crashed or timed out ${this.#faults} times`;
    return silence > SILENT_AFTER_TICKS ? `it wrote no Memory.stats for ${silence} ticks` : undefined;
  }
}
