import { setTimeout as sleep } from "node:timers/promises";

import { type Chunk, CHUNKS_PER_ROUND, FIRST_SEGMENT, unwrap } from "../../js/snapshot/chunks.ts";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import type { LiveConsole } from "../live/console.ts";
import type { Mapping } from "../live/credentials-file.ts";

import { MOST_BYTES } from "./file.ts";
import { checkSchema } from "./schema.ts";
import { readSegment } from "./segments.ts";

/** The server sends a line's reply before it has saved that tick's segments, so a chunk is looked for again. */
export const PAUSES_MS: number[] = [0, 500, 2000];

/** The two things that a download asks of a server. */
export interface Channel {
  ask: LiveConsole["ask"];
  segment(number: number): Promise<string>;
}

export function channelOf(connection: Connection, live: LiveConsole): Channel {
  return { ask: (line) => live.ask(line), segment: (number) => readSegment(connection, number) };
}

/** Has the bot take a snapshot, and fetches it round by round. */
export async function download(channel: Channel, room: string, onChunk?: (chunk: Chunk) => void): Promise<Mapping> {
  let [id, text] = ["", ""];
  for (let number = 1, count = 1; number <= count; number++) {
    if (number % CHUNKS_PER_ROUND === 1) {
      const sent = await requestRound(channel, room, Math.ceil(number / CHUNKS_PER_ROUND));
      id ||= sent;
    }
    const chunk = await fetchChunk(channel, id, number);
    count = chunk.count;
    text += chunk.text;
    if (text.length > MOST_BYTES) throw new UserError(`The snapshot is over ${MOST_BYTES} bytes. Update the live bot.`);
    onChunk?.(chunk);
  }
  return JSON.parse(text);
}

/** Returns the id of the snapshot that is now in the segments. */
async function requestRound(channel: Channel, room: string, round: number): Promise<string> {
  const { ok, text } = await channel.ask(`debug.snapshot("${room}", ${round})`);
  const [, tick] = /^Snapshot of \w+ at tick (\d+)/.exec(text) ?? [];
  if (ok && tick) return `${room}@${tick}`;
  if (round > 1)
    throw new UserError(`The bot lost the snapshot before round ${round}, as in a global reset. Try again.`);
  const [cause] = text.replace(/^Refused: /, "").split("\n");
  const remedy = text.startsWith("Refused: room")
    ? ""
    : " Check with 'qm status' that this build of Quartermaster runs.";
  throw new UserError(`The bot took no snapshot: ${cause.replace(/\.?$/, ".")}${remedy}`);
}

async function fetchChunk(channel: Channel, id: string, number: number): Promise<Chunk> {
  const segment = FIRST_SEGMENT + ((number - 1) % CHUNKS_PER_ROUND);
  let problem = "";
  for (const pause of PAUSES_MS) {
    await sleep(pause);
    const chunk = unwrap(await channel.segment(segment));
    const isThere = chunk?.id === id && chunk.number === number;
    if (isThere) checkSchema(chunk.schema, "The live bot's snapshot");
    if (isThere && chunk.isIntact) return chunk;
    problem = isThere ? "fails its checksum in" : "is missing from";
  }
  throw new UserError(
    `Chunk ${number} of the snapshot ${problem} segment ${segment}. Try again while nothing else writes to segments 70-79.`,
  );
}
