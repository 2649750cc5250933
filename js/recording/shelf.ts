/** The segments of one kind of recording. Only those that are empty or hold an older recording are written. */

import { readSegment, writeSegment } from "../segments.ts";
import { CHUNK_LENGTH, split, unwrap, wrap } from "../snapshot/chunks.ts";
import { FORMAT, type Kind, type Parcel, segmentsOf } from "./format.ts";

/** The most that a cover takes, with every letter of a failure's message escaped. */
const COVER_LENGTH = 4000;

export class Shelf {
  private readonly segments: number[];
  private readonly holds = new Map<number, "nothing" | "ours" | "theirs">();

  constructor(kind: Kind) {
    this.segments = segmentsOf(kind);
  }

  /** The characters of blocks that fit. A segment counts as free until it has been seen. */
  get room(): number {
    return this.free().length * CHUNK_LENGTH - COVER_LENGTH;
  }

  /** Looks at the segments that have come, and asks for the others. Returns true once it has seen them all. */
  look(): boolean {
    for (const id of this.segments) {
      const text = this.holds.has(id) ? undefined : readSegment(id);
      if (text !== undefined)
        this.holds.set(id, text === "" ? "nothing" : unwrap(text, "recording") ? "ours" : "theirs");
    }
    return this.holds.size === this.segments.length;
  }

  store(parcel: Parcel): void {
    const [pieces, id] = [split(parcel), String(parcel.cover.first)];
    for (const [place, segment] of this.free().entries()) {
      const text = pieces[place];
      const chunk = { schema: FORMAT, id, number: place + 1, count: pieces.length };
      if (text !== undefined) writeSegment(segment, wrap({ ...chunk, text }, "recording"));
      else if (this.holds.get(segment) === "ours") writeSegment(segment, "");
    }
  }

  private free(): number[] {
    return this.segments.filter((id) => this.holds.get(id) !== "theirs");
  }
}
