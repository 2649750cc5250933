import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { UserError } from "../../cli/errors.ts";
import { type MapRoom, roomShape } from "./schema.ts";

/** A room takes about 3 KiB, so this holds a whole official shard. */
const MOST_MIB = 128;
const REMEDY = "Give --map a map in the community's JSON format.";

/** The rooms of a map file, checked and with nothing but what the format defines. */
export function readMap(path: string): MapRoom[] {
  const data = readJson(path);
  const listed: unknown = Array.isArray(data) ? data : Object(data).rooms;
  if (!Array.isArray(listed)) throw new UserError(`${path} has no list of "rooms". ${REMEDY}`);
  if (listed.length === 0) throw new UserError(`${path} lists no room. ${REMEDY}`);
  const rooms = listed.map((entry, index) => parseRoom(path, entry, index));
  refuseRepeats(path, rooms);
  return rooms;
}

/** The same for two files that hold the same map, however they are laid out or ordered. */
export function digestOf(rooms: MapRoom[]): string {
  const hash = createHash("sha256");
  for (const room of rooms.toSorted((a, b) => (a.room < b.room ? -1 : 1))) hash.update(JSON.stringify(room));
  return hash.digest("hex");
}

function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message may quote the file, so only its position is passed on.
    const [place] = /line \d+ column \d+/.exec((error as Error).message) ?? [];
    const where = place ? ` (see ${place})` : "";
    throw new UserError(`${path} is not JSON in UTF-8, or is cut short${where}. Unpack it, or save it again as that.`);
  }
}

function readText(path: string): string {
  let problem: string;
  try {
    const file = statSync(path);
    if (file.isFile() && file.size <= MOST_MIB * 2 ** 20) return new TextDecoder().decode(readFileSync(path));
    problem = file.isFile() ? `is over ${MOST_MIB} MiB. Give --map a file with fewer rooms.` : `is no file. ${REMEDY}`;
  } catch (error) {
    problem = `cannot be read (${(error as NodeJS.ErrnoException).code}). ${REMEDY}`;
  }
  throw new UserError(`${path} ${problem}`);
}

function parseRoom(path: string, entry: unknown, index: number): MapRoom {
  const { data, error } = roomShape.safeParse(entry);
  if (data) return data;
  const [{ path: keys, message }] = error.issues;
  const name = roomShape.shape.room.safeParse(Object(entry).room).data ?? `number ${index + 1}`;
  const field = keys.length > 0 ? `"${keys.join(".")}" of room` : "room";
  throw new UserError(`In ${path}, ${field} ${name} ${message}. Mend it, or take the room out.`);
}

function refuseRepeats(path: string, rooms: MapRoom[]): void {
  const seen = new Set<string>();
  for (const { room, objects } of rooms) {
    if (seen.has(room)) throw new UserError(`${path} lists ${room} twice. Take one of them out.`);
    seen.add(room);
    if (objects.filter(({ type }) => type === "controller").length > 1) {
      throw new UserError(`In ${path}, ${room} has more than one controller. Keep one of them.`);
    }
  }
}
