/** How a snapshot or a recording travels through segments. The bot and `qm` both use this file. */

export const SCHEMA = 1;
export const FIRST_SEGMENT = 70;
/** The most segments that the game saves in a tick. */
export const CHUNKS_PER_ROUND = 10;
/** Leaves room for the header in a segment's 102,400 characters. */
export const CHUNK_LENGTH = 102_000;

type Cargo = "snapshot" | "recording";

const HEADER = /^qm-(snapshot|recording) (\d+) (\S+) (\d+)\/(\d+) ([0-9a-f]+)\n/;

export interface Chunk {
  schema: number;
  /** The room and the tick, which tell one snapshot from another. */
  id: string;
  /** From 1 to `count`. */
  number: number;
  count: number;
  text: string;
}

/** FNV-1a, since the game has no checksum of its own. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** JSON that is all ASCII, because a cut through a surrogate pair would not survive the server's storage. */
export function asciiJson(value: object): string {
  const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u0080-\uffff]/g, escape);
}

export function split(value: object): string[] {
  const text = asciiJson(value);
  return Array.from({ length: Math.ceil(text.length / CHUNK_LENGTH) }, (_, index) =>
    text.slice(index * CHUNK_LENGTH, (index + 1) * CHUNK_LENGTH),
  );
}

export function wrap({ schema, id, number, count, text }: Chunk, cargo: Cargo = "snapshot"): string {
  return `qm-${cargo} ${schema} ${id} ${number}/${count} ${checksum(text)}\n${text}`;
}

/** Undefined for a segment that holds something else. */
export function unwrap(segment: string, cargo: Cargo = "snapshot"): (Chunk & { isIntact: boolean }) | undefined {
  const [header, holds, schema, id = "", number, count, sum] = HEADER.exec(segment) ?? [];
  if (!header || holds !== cargo) return undefined;
  const text = segment.slice(header.length);
  return {
    schema: Number(schema),
    id,
    number: Number(number),
    count: Number(count),
    text,
    isIntact: sum === checksum(text),
  };
}
