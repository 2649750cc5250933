// A recording on disk: a line with its format, length and checksum, a line with its cover, and its ticks as gzip.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { type Cover, FORMAT, type Parcel, type Tick } from "../../js/recording/format.ts";
import { UserError } from "../cli/errors.ts";

/** Ten segments hold less than 1 MiB. */
const MOST_BYTES = 4 * 1024 * 1024;
const MOST_UNPACKED = 256 * 1024 * 1024;
const MAGIC = "qm-recording";
const REMEDY = "Copy it again, or make a new one with 'qm record'.";

const coverShape: z.ZodType<Cover> = z.object({
  build: z.string().regex(/^[0-9a-f]{16}$/),
  shard: z.string(),
  first: z.int(),
  last: z.int(),
  ticks: z.int().positive(),
  end: z.enum(["done", "full", "restart", "failure"]),
  failure: z.object({ tick: z.int(), timeout: z.boolean(), message: z.string(), isInCall: z.boolean() }).optional(),
});

export const parcelShape: z.ZodType<Parcel> = z.object({ cover: coverShape, blocks: z.array(z.string()) });

export interface Recording extends Omit<Cover, "ticks"> {
  ticks: Tick[];
}

function checksum(body: Uint8Array): string {
  return createHash("sha256").update(body).digest("hex");
}

export function checkFormat(format: number, what: string): void {
  if (format === FORMAT) return;
  const remedy =
    format > FORMAT ? "Update Quartermaster" : "Use the version of Quartermaster that made it, or record again";
  throw new UserError(`${what} has format ${format}, and this qm reads only ${FORMAT}. ${remedy}.`);
}

/** Returns the file's size in bytes. */
export function writeRecording(path: string, { cover, blocks }: Parcel): number {
  const packed = blocks.map((block) => Buffer.from(block, "base64"));
  const body = Buffer.concat([Buffer.from(`${JSON.stringify(cover)}\n`), ...packed]);
  const whole = Buffer.concat([Buffer.from(`${MAGIC} ${FORMAT} ${body.length} ${checksum(body)}\n`), body]);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, whole);
  return whole.length;
}

export function readRecording(path: string): Recording {
  const [head, body] = splitLine(readBytes(path));
  const [magic, format, length, sum] = head.split(" ");
  if (magic !== MAGIC || !/^\d+$/.test(format)) {
    throw new UserError(`${path} is not a recording. Give a file that 'qm record' wrote.`);
  }
  // First, because another format may have another kind of checksum.
  checkFormat(Number(format), path);
  if (body.length === 0 || body.length < Number(length)) throw new UserError(`${path} is cut short. ${REMEDY}`);
  if (sum !== checksum(body))
    throw new UserError(`${path} fails its checksum, so it was changed or damaged. ${REMEDY}`);
  try {
    return unpack(body);
  } catch {
    throw new UserError(`${path} holds no valid recording. Make a new one with 'qm record'.`);
  }
}

function unpack(body: Buffer): Recording {
  const [text, packed] = splitLine(body);
  const cover = coverShape.parse(JSON.parse(text));
  const lines = gunzipSync(packed, { maxOutputLength: MOST_UNPACKED }).toString().split("\n");
  // One that filled its segments ends in part of a tick.
  const ticks = Array.from({ length: cover.ticks }, (_, index): Tick => JSON.parse(lines[index]));
  return { ...cover, ticks };
}

function splitLine(bytes: Buffer): [line: string, rest: Buffer] {
  const end = bytes.includes("\n") ? bytes.indexOf("\n") : bytes.length;
  return [bytes.toString("utf8", 0, end), bytes.subarray(end + 1)];
}

function readBytes(path: string): Buffer {
  try {
    return statSync(path).size <= MOST_BYTES ? readFileSync(path) : Buffer.alloc(0);
  } catch (error) {
    throw new UserError(
      `Cannot read ${path} (${(error as NodeJS.ErrnoException).code}). Give a file that 'qm record' wrote.`,
    );
  }
}
