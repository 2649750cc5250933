import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { WorldMap } from "../engine/map.ts";
import { Database } from "../engine/storage/database.ts";
import { readLoki } from "../engine/storage/stock.ts";
import { isRunning } from "../live/local.ts";
import { OWNERS_MODS } from "./mods.ts";

export const DATABASE_FILE = "db.json";
export const LOGS_FOLDER = "logs";
export const OPPONENTS_FOLDER = "opponents";
const WORLD_FILE = "world.json";
const LOCK_FILE = "server.pid";
/** What a file manager or git leaves in a folder that its owner thinks of as empty. */
const LITTER = [".DS_Store", ".gitkeep", ".gitignore"];

const worldShape = z.object({
  /** Absent for the stock map. */
  map: z.object({ name: z.string(), digest: z.string() }).optional(),
  room: z.string(),
  at: z.object({ x: z.number(), y: z.number() }),
  cpu: z.number(),
  username: z.string(),
  password: z.string(),
});

/** How a world was founded, and its player's login. */
export type WorldFile = z.infer<typeof worldShape>;

export function mapName({ map }: WorldFile): string {
  return map ? `the map ${map.name}` : "the stock map";
}

function inFolder<T>(folder: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new UserError(`Cannot keep a world in ${folder} (${code}). Give --dir a folder that you may write to.`);
  }
}

/** The world that a folder holds, or undefined if it is free for a new one. Throws if it holds something else. */
export function readWorld(folder: string): WorldFile | undefined {
  return inFolder(folder, () => {
    const files = existsSync(folder) ? readdirSync(folder).filter((name) => !LITTER.includes(name)) : [];
    // An owner may set up mods before the first start, as long as nothing is there that a start would replace.
    const ours = [DATABASE_FILE, WORLD_FILE, LOGS_FOLDER, OPPONENTS_FOLDER];
    if (files.length === 0 || (files.includes(OWNERS_MODS) && !ours.some((name) => files.includes(name))))
      return undefined;
    const world = files.includes(DATABASE_FILE) && files.includes(WORLD_FILE) && parseWorld(join(folder, WORLD_FILE));
    if (!world) {
      throw new UserError(`${folder} holds something other than a world of 'qm server'. Give --dir an empty folder.`);
    }
    refuseIfLocked(folder);
    return world;
  });
}

function parseWorld(path: string): WorldFile | undefined {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return worldShape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The rooms and players of a saved world. */
export function readSavedMap(folder: string): WorldMap {
  const path = join(folder, DATABASE_FILE);
  try {
    const read = readLoki(path);
    const names = ["users", "rooms", "rooms.objects", "rooms.terrain"];
    const collections = Object.fromEntries(names.map((name) => [name, read(name)]));
    for (const terrain of collections["rooms.terrain"]) terrain._id = String(terrain.room);
    return new WorldMap(new Database({ collections, env: {}, random: { state: 1 }, ids: { issued: 0, digits: 15 } }));
  } catch {
    throw new UserError(`${path} is damaged. Restore it, or give another --dir.`);
  }
}

export function writeWorld(folder: string, world: WorldFile, database: string): void {
  inFolder(folder, () => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, DATABASE_FILE), database, { flag: "wx" });
    writeFileSync(join(folder, WORLD_FILE), `${JSON.stringify(world, null, 2)}\n`, { mode: 0o600 });
  });
}

function refuseIfLocked(folder: string): void {
  const path = join(folder, LOCK_FILE);
  const pid = existsSync(path) ? Number(readFileSync(path, "utf8")) : 0;
  if (pid > 0 && pid !== process.pid && isRunning(pid)) {
    throw new UserError(
      `Process ${pid} is running the world in ${folder}. Stop it, or delete ${LOCK_FILE} there if it is no server.`,
    );
  }
}

/** Keeps other servers out of the folder until the returned function is called. Two would overwrite each other. */
export function lock(folder: string): () => void {
  const path = join(folder, LOCK_FILE);
  inFolder(folder, () => {
    refuseIfLocked(folder);
    rmSync(path, { force: true });
    writeFileSync(path, String(process.pid), { flag: "wx" });
  });
  return () => rmSync(path, { force: true });
}
