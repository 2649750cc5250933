/** Sends a snapshot through segments, a round at a time. It is kept between rounds, so that all show one tick. */

import { writeSegment } from "../segments.ts";
import { capture } from "./capture.ts";
import { CHUNKS_PER_ROUND, FIRST_SEGMENT, SCHEMA, split, wrap } from "./chunks.ts";

let kept: { room: string; tick: number; pieces: string[] } | undefined;

/** Returns the snapshot's tick and its number of rounds, or nothing if there is no such round. Round 1 takes a new one. */
export function sendSnapshot(room: string, round: number): number[] {
  const visible = Game.rooms[room];
  if (round === 1 && visible) kept = { room, tick: Game.time, pieces: split(capture(visible)) };
  const first = (round - 1) * CHUNKS_PER_ROUND;
  if (kept?.room !== room || first >= kept.pieces.length) return [];
  const { tick, pieces } = kept;

  for (const [place, text] of pieces.slice(first, first + CHUNKS_PER_ROUND).entries()) {
    const chunk = { schema: SCHEMA, id: `${room}@${tick}`, number: first + place + 1, count: pieces.length, text };
    writeSegment(FIRST_SEGMENT + place, wrap(chunk));
  }
  const rounds = Math.ceil(pieces.length / CHUNKS_PER_ROUND);
  if (round === rounds) kept = undefined;
  return [tick, rounds];
}
