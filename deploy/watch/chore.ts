import { UserError } from "../cli/errors.ts";
import { RateLimited } from "../live/failure.ts";
import type { Allowance } from "./pace.ts";

/** A request that is made again and again, one at a time and within its allowance. */
export class Chore {
  /** Why it failed the last time, if it did. */
  trouble: string | undefined;
  begunAt = 0;
  readonly #allowance: Allowance;
  readonly #gapMs: number;
  readonly #work: () => Promise<void>;
  #isUnderWay = false;

  constructor(allowance: Allowance, gapMs: number, work: () => Promise<void>) {
    [this.#allowance, this.#gapMs, this.#work] = [allowance, gapMs, work];
  }

  doIfDue(): void {
    if (this.#isUnderWay || Date.now() < this.begunAt + this.#gapMs || !this.#allowance.take()) return;
    [this.#isUnderWay, this.begunAt] = [true, Date.now()];
    void failureOf(this.#work(), this.#allowance).then(
      (trouble) => ([this.trouble, this.#isUnderWay] = [trouble, false]),
    );
  }
}

/** What went wrong with a request, in words for the page. Nothing that fails here may end `qm server`. */
export async function failureOf(request: Promise<unknown>, allowance: Allowance): Promise<string | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (error instanceof RateLimited) allowance.pause(error.waitSeconds);
    if (error instanceof UserError) return error.message;
    console.error(error);
    return "The watch has run into an error of its own, which its terminal shows.";
  }
}
