import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { isRunning } from "../live/local.ts";

export const DATABASE_FILE = "db.json";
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
    if (files.length === 0) return undefined;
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
