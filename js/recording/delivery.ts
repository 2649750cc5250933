/** Brings a recording that has ended into its segments, over a few ticks. */

import { type Cover, type Failure, type Kind, segmentRange } from "./format.ts";
import { Shelf } from "./shelf.ts";
import type { Tape } from "./tape.ts";

/** The digest of the wasm, which the build fills in. */
declare const BUILD: string;

export type Outcome = { stored: Cover } | { lost: string };

export class Delivery {
  private readonly kind: Kind;
  private readonly tape: Tape;
  private readonly ending: Pick<Cover, "end" | "failure">;
  private readonly shelf: Shelf;

  constructor(kind: Kind, tape: Tape, end: Cover["end"], failure?: Failure) {
    tape.nameObjects();
    tape.seal();
    [this.kind, this.tape, this.ending, this.shelf] = [kind, tape, { end, failure }, new Shelf(kind)];
  }

  /** Does a tick's share. Undefined until it is over. */
  advance(): Outcome | undefined {
    const { kind, tape, shelf } = this;
    tape.reel.pack(true);
    if (!tape.reel.isPacked || !shelf.look()) return undefined;
    const { blocks, lines } = tape.reel.within(shelf.room);
    const isCut = lines < tape.ticks.length;
    // A fault's recording is worth nothing without its end.
    if (lines === 0 || (isCut && kind === "fault")) {
      const cause = shelf.room > 0 ? "are too small for it, or hold other data" : "all hold other data";
      return { lost: `${segmentRange(kind)} ${cause}. Empty those that you do not need` };
    }
    const ending = isCut ? ({ end: "full" } as const) : this.ending;
    const span = { first: tape.ticks[0] as number, last: tape.ticks[lines - 1] as number, ticks: lines };
    const cover = { build: BUILD, shard: Game.shard.name, ...span, ...ending };
    shelf.store({ cover, blocks });
    return { stored: cover };
  }
}
