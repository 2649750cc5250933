// A snapshot on disk: its JSON, with a checksum of all the other fields.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../cli/errors.ts";
import { isMapping, type Mapping } from "../live/credentials-file.ts";
import { checkSchema, parseSnapshot, type Snapshot } from "./schema.ts";

const MOST_MIB = 16;
export const MOST_BYTES: number = MOST_MIB * 1024 * 1024;

/** Of the values and not of the text, so that an editor or `jq` may lay the file out anew. */
function checksumOf(data: Mapping): string {
  const inOrder = (_key: string, value: unknown): unknown =>
    isMapping(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
  return createHash("sha256").update(JSON.stringify(data, inOrder)).digest("hex");
}

/** Returns the file's size in bytes. */
export function writeSnapshot(path: string, data: Mapping): number {
  const text = `${JSON.stringify({ checksum: checksumOf(data), ...data })}\n`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return Buffer.byteLength(text);
}

export function readSnapshot(path: string): Snapshot {
  const { checksum, ...data } = readJson(path);
  if (typeof data.schema !== "number") throw new UserError(`${path} is not a snapshot. Take one with 'qm snapshot'.`);
  // First, because a newer schema may have another kind of checksum.
  checkSchema(data.schema, path);
  if (checksum !== checksumOf(data)) {
    throw new UserError(`${path} fails its checksum, so it was changed or damaged. Copy it again, or take a new one.`);
  }
  return parseSnapshot(data, path);
}

function readJson(path: string): Mapping {
  const text = readText(path);
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new UserError(`${path} is not JSON, or is cut short. Copy it again, or take a new one with 'qm snapshot'.`);
  }
}

function readText(path: string): string {
  try {
    if (statSync(path).size <= MOST_BYTES) return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot read ${path} (${code}). Give a file that 'qm snapshot' wrote.`);
  }
  throw new UserError(`${path} is over ${MOST_MIB} MiB, which no snapshot is. Give a file that 'qm snapshot' wrote.`);
}
