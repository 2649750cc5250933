/**
 * Decides what is recorded: the ticks that the operator orders, and those after a fault, in case it comes again.
 * A recording begins with an instance, because only then is all that the wasm knows in Memory.
 */

import { Delivery } from "./delivery.ts";
import { type Cover, type Failure, type Kind, summary } from "./format.ts";
import { Shelf } from "./shelf.ts";
import type { Tape } from "./tape.ts";

/** How long a unit is watched after it has failed, or is tried again. By then it is forgiven. */
const WATCH_TICKS = 1500;
/** One timeout may be the machine's doing, and one that is the bot's comes again at once. */
const WATCH_TICKS_AFTER_TIMEOUT = 20;
/** A watch begins this long before a unit's next try, since an instance leaves work out of its first tick. */
const LEAD_TICKS = 3;
/** A watch ends with this share of its segments full, which leaves room for the ticks that are not yet compressed. */
const WATCH_SHARE = 0.9;
/** With less in the bucket, nothing is recorded unasked. */
const LEAST_BUCKET = 1000;
/** A fault in every tick would never let its recording reach the segments. */
const TICKS_BETWEEN_KEPT_FAULTS = 5;

/** The part of a fault that matters here. The first word of its marker is its stage. */
type Fault = Omit<Failure, "isInCall"> & { marker: [number, number] };

interface Session {
  kind: Kind;
  tape: Tape;
  shelf: Shelf;
  /** The first tick that it leaves out. */
  until: number;
}

export class Recorder {
  private session: Session | undefined;
  private ordered: number | undefined;
  private status = "No recording has been ordered since the last global reset. Order one with debug.record(ticks).";
  /** The stages in which a unit has failed, and the ticks in which units are tried again. */
  private suspects = new Set<number>();
  private retries: number[] = [];
  private keptAt = -Infinity;
  private readonly deliveries = new Map<Kind, Delivery>();

  order(ticks: number): boolean {
    if (this.isBusy()) return false;
    this.ordered = ticks;
    return true;
  }

  /** `deploy/replay/download.ts` goes by the first word. */
  progress(): string {
    const { session } = this;
    if (!this.isBusy()) return this.status;
    if (session?.kind !== "ordered")
      return `Recording ${this.ordered ? "begins in the next tick" : "is being stored"}.`;
    return `Recording goes on until tick ${session.until - 1}.`;
  }

  /** Pairs of a stage and a tick. */
  expectRetries(words: Uint32Array): void {
    words.forEach((word, index) => (index % 2 === 0 ? this.suspects.add(word) : this.retries.push(word)));
  }

  /** Returns true when a recording is to begin, which takes a new instance. */
  beginTick(): boolean {
    const { session } = this;
    const isRetryNear = this.isRetryNear();
    if (session) {
      session.tape.seal();
      if (session.kind === "fault" && isRetryNear) session.until = Game.time + WATCH_TICKS;
      const end = this.reasonToEnd(session);
      if (end) this.end(end);
    }
    return this.ordered !== undefined || (isRetryNear && !this.session && canWatch());
  }

  /** Records an instance from its start, if there is a reason to. `faults` befell its forerunners. */
  beginInstance(faults: Fault[], record: () => Tape): void {
    this.end("restart");
    const ticks = this.ordered ?? this.ticksToWatch(faults);
    const kind = this.ordered === undefined ? "fault" : "ordered";
    if (ticks > 0) this.session = { kind, tape: record(), shelf: new Shelf(kind), until: Game.time + ticks };
    [this.ordered, this.suspects, this.retries] = [undefined, new Set(faults.map(({ marker }) => marker[0])), []];
  }

  /** Returns true when the attempt is kept for `qm record --last-fault`. */
  fail({ marker: [stage], tick, timeout, message }: Fault): boolean {
    const tape = this.session?.tape;
    if (!tape) return false;
    const failure = { tick, timeout, message, isInCall: tape.isInCall };
    this.end("failure", failure);
    if (!this.suspects.has(stage) || Game.time < this.keptAt + TICKS_BETWEEN_KEPT_FAULTS) return false;
    this.keptAt = Game.time;
    this.deliveries.set("fault", new Delivery("fault", tape, "failure", failure));
    return true;
  }

  /** Calls `onLoss` when a recording that `fail` promised could not be stored. */
  endTick(onLoss: () => void): void {
    const { session } = this;
    session?.tape.nameObjects();
    session?.tape.reel.pack(false);
    if (session?.kind === "ordered") session.shelf.look();
    if (this.deliveries.size === 0) return;
    for (const [kind, delivery] of this.deliveries) {
      const outcome = delivery.advance();
      if (!outcome) continue;
      this.deliveries.delete(kind);
      const news = "lost" in outcome ? `The recording is lost: ${outcome.lost}.` : fetchable(kind, outcome.stored);
      console.log(`[${"lost" in outcome ? "warn" : "info"}] ${news}`);
      if (kind === "ordered") this.status = news;
      else if ("lost" in outcome) onLoss();
    }
  }

  private isBusy(): boolean {
    return this.ordered !== undefined || this.session?.kind === "ordered" || this.deliveries.has("ordered");
  }

  private isRetryNear(): boolean {
    return this.retries.length > 0 && this.retries.some((tick) => Game.time >= tick - LEAD_TICKS && Game.time <= tick);
  }

  private ticksToWatch(faults: Fault[]): number {
    if (!canWatch()) return 0;
    if (this.isRetryNear() || faults.some(({ timeout }) => !timeout)) return WATCH_TICKS;
    return faults.length > 0 ? WATCH_TICKS_AFTER_TIMEOUT : 0;
  }

  private reasonToEnd({ kind, tape, shelf, until }: Session): Cover["end"] | undefined {
    if (Game.time >= until || (kind === "fault" && !canWatch())) return "done";
    return tape.reel.exceeds(shelf.room * (kind === "fault" ? WATCH_SHARE : 1)) ? "full" : undefined;
  }

  /** A watch that saw nothing is thrown away. */
  private end(end: Cover["end"], failure?: Failure): void {
    const { session } = this;
    this.session = undefined;
    session?.tape.stop();
    if (session?.kind === "ordered")
      this.deliveries.set("ordered", new Delivery("ordered", session.tape, end, failure));
  }
}

function canWatch(): boolean {
  return Game.cpu.bucket >= LEAST_BUCKET;
}

function fetchable(kind: Kind, cover: Cover): string {
  return `${summary(cover)} Fetch the recording with 'qm record --last${kind === "fault" ? "-fault" : ""}'.`;
}
