/** Notes all that crosses between one instance and the loader. It knows no function of either by name but `textAt`. */

import { answers, lastAnswer } from "../bridge/answer.ts";
import { asciiJson } from "../snapshot/chunks.ts";
import type { Call, Run, Tick, Value } from "./format.ts";
import { Legend } from "./legend.ts";
import { Reel } from "./reel.ts";

type Callable = (...args: unknown[]) => unknown;

/** Text longer than this, to a function that gives nothing back, is output such as Memory. A replay makes it anew. */
const LONGEST_OUTPUT = 60;

/** Replaces an object's functions, so that one which is not recorded pays nothing. Returns what puts them back. */
function intercept(object: object, wrap: (name: string, original: Callable) => Callable): () => void {
  const originals = Object.entries(object).filter(([, member]) => typeof member === "function");
  Object.assign(object, Object.fromEntries(originals.map(([name, original]) => [name, wrap(name, original)])));
  return () => Object.assign(object, Object.fromEntries(originals));
}

/** A typed array is a view of wasm's memory, and so is copied at once. No other object reaches wasm. */
function plain(value: unknown): Value | undefined {
  if (typeof value !== "object") return value as Value | undefined;
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as number[]) : undefined;
}

function isLong(value: unknown): boolean {
  return typeof value === "string" && value.length > LONGEST_OUTPUT;
}

export class Tape {
  readonly reel = new Reel();

  /** Those that are on the reel. The game skips a tick when the bucket is empty. */
  readonly ticks: number[] = [];
  private readonly legend = new Legend();
  private readonly restorers: (() => void)[];
  private tick: Tick | undefined;
  private run: Run | undefined;
  /** The call that has not returned, with the count of answers before it. */
  private open: Call | undefined;
  private answersBefore = 0;

  constructor(bindings: object, bridge: object) {
    this.restorers = [
      intercept(bindings, (name, original) => this.noteRuns(name, original)),
      // Texts are noted with the answer that they belong to.
      intercept(bridge, (name, original) => (name === "textAt" ? original : this.noteCalls(name, original))),
    ];
  }

  get isInCall(): boolean {
    return this.open !== undefined;
  }

  /** Names the objects that are new, while they are in sight. */
  nameObjects(): void {
    if (this.tick) this.legend.addTo(this.tick.names);
  }

  /** Puts the tick on the reel. Console lines follow the loop, so this waits for the next. */
  seal(): void {
    if (!this.tick) return;
    const { tick } = this;
    const line = `${asciiJson(tick)}\n`;
    this.tick = undefined;
    this.reel.append(line);
    this.ticks.push(tick.tick);
  }

  stop(): void {
    for (const restore of this.restorers) restore();
    if (this.open && answers !== this.answersBefore) this.open[1].length -= 2;
  }

  private noteRuns(name: string, original: Callable): Callable {
    return (...args) => {
      this.run = { name, args: args as string[], calls: [] };
      (this.tick ??= { tick: Game.time, runs: [], names: {} }).runs.push(this.run);
      return original(...args);
    };
  }

  private noteCalls(name: string, original: Callable): Callable {
    return (...args) => {
      const call: Call = [name, args.map((arg) => plain(arg) ?? null)];
      this.run?.calls.push(call);

      this.open = call;
      this.answersBefore = answers;
      const result = original(...args);
      this.open = undefined;
      this.noteResult(call, plain(result));
      return result;
    };
  }

  private noteResult(call: Call, result: Value | undefined): void {
    if (result !== undefined) call.push(result);
    if (answers !== this.answersBefore) {
      call[1].length -= 2;
      call.push(...lastAnswer());
    } else if (typeof result === "number") this.legend.mention(call[1]);
    // At its start wasm tells the names of its numbers, which a replay on another build needs.
    if (result === undefined && this.run?.name !== "boot" && call[1].some(isLong)) call[1] = [];
  }
}
