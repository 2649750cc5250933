import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../cli/errors.ts";
import { progress } from "../cli/progress.ts";
import type { Connection } from "../live/connection.ts";
import { RateLimited } from "../live/failure.ts";
import type { Feed } from "../live/feed.ts";
import { gameTime } from "../live/game.ts";
import { readStats, type Stats } from "../live/stats.ts";
import { attempt } from "./attempt.ts";
import { Judge, type Trial } from "./judge.ts";

/** Half of the official servers' 120 requests a minute. */
const POLL_MS = 1000;
/** A world without a tick for this long is said to stand still. */
const STANDSTILL_MS = 60_000;
/** The watch ends after this long without sight of the code, or errors would add up far beyond the trial's length. */
const BLIND_MS = 5 * 60_000;

/** "open" when the code could not be watched, which says nothing about it. */
export type Verdict = { is: "good" } | { is: "bad" | "open"; cause: string };

/** One kind of request. A server limits each kind apart, and is not asked again before the time that it named. */
class Source<T> {
  readonly #read: () => Promise<T>;
  #limit: { failure: RateLimited; until: number } | undefined;

  constructor(read: () => Promise<T>) {
    this.#read = read;
  }

  async read(): Promise<T> {
    if (this.#limit && Date.now() < this.#limit.until) throw this.#limit.failure;
    return this.#read().catch((failure: unknown) => {
      if (failure instanceof RateLimited) this.#limit = { failure, until: Date.now() + failure.waitSeconds * 1000 };
      throw failure;
    });
  }
}

/** Brings a judge what the server tells. */
class Witness {
  /** There is none until the game's clock has been read. */
  judge: Judge | undefined;
  movedAt = Date.now();
  readonly #feed: Feed;
  readonly #trial: Trial;
  readonly #clock: Source<number>;
  readonly #stats: Source<Stats>;

  constructor(connection: Connection, feed: Feed, trial: Trial) {
    this.#feed = feed;
    this.#trial = trial;
    this.#clock = new Source(() => gameTime(connection));
    this.#stats = new Source(() => readStats(connection));
    feed.on("thrown", (text) => this.judge?.thrown(text));
  }

  /** Throws if the clock, the stats or the console is out of sight. */
  async look(): Promise<void> {
    const now = await this.#clock.read();
    const judge = (this.judge ??= new Judge(this.#trial, now));
    if (judge.takeTime(now)) this.movedAt = Date.now();
    if (judge.wantsStats) judge.takeStats(await this.#stats.read());
    if (!this.#feed.isUp) throw new UserError("The server's console is out of reach.");
  }
}

/** Watches code that has just gone live. A world that stands still is waited for, since no code runs in it. */
export async function watch(connection: Connection, feed: Feed, trial: Trial): Promise<Verdict> {
  const witness = new Witness(connection, feed, trial);
  const bar = progress("Watching", trial.ticks);
  try {
    for (let seenAt = Date.now(); ; await sleep(POLL_MS)) {
      const failure = await attempt(witness.look());
      const { proven = 0, trouble } = witness.judge ?? {};
      if (trouble) return { is: "bad", cause: trouble };
      if (feed.refused.aborted) return { is: "open", cause: feed.refused.reason.message };
      if (failure && Date.now() - seenAt > BLIND_MS) return { is: "open", cause: failure.message };
      if (!failure) seenAt = Date.now();
      const isStill = Date.now() - witness.movedAt > STANDSTILL_MS;
      bar.update(proven, failure?.message ?? (isStill ? "The world stands still; waiting for its next tick." : ""));
      if (!failure && proven === trial.ticks) return { is: "good" };
    }
  } finally {
    bar.stop();
  }
}
