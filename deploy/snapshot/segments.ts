// A snapshot travels through segments that the player's own tools may use too.

import { z } from "zod";
import { CHUNKS_PER_ROUND, FIRST_SEGMENT, unwrap } from "../../js/snapshot/chunks.ts";
import type { Connection } from "../live/connection.ts";
import { shardOf } from "../live/game.ts";

const SEGMENT = z.object({ data: z.string().nullish() });

export async function readSegment(connection: Connection, number: number): Promise<string> {
  const shard = shardOf(connection.target);
  return (await connection.read(SEGMENT, (api) => api.user.memory.segment.get(number, shard))).data ?? "";
}

export function writeSegment(connection: Connection, number: number, text: string): Promise<void> {
  const shard = shardOf(connection.target);
  const change = { action: "write segment", segment: number, characters: text.length };
  return connection.write(change, (api) => api.user.memory.segment.set(number, text, shard));
}

/** Runs `work`, and then puts back what the player had in each segment that a snapshot overwrote. */
export async function borrowSegments<T>(connection: Connection, work: () => Promise<T>): Promise<T> {
  const kept = new Map<number, string>();
  for (let number = FIRST_SEGMENT; number < FIRST_SEGMENT + CHUNKS_PER_ROUND; number++) {
    const text = await readSegment(connection, number);
    if (text && !unwrap(text)) kept.set(number, text);
  }
  try {
    return await work();
  } finally {
    for (const [number, text] of kept) {
      if (unwrap(await readSegment(connection, number))) await writeSegment(connection, number, text);
    }
  }
}
