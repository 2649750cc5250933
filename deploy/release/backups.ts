// What a deploy saves before it changes anything: a folder each, with backup.json, code.json, memory.json and,
// for the account's other shards, shards.json.
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { digest } from "../cli/paths.ts";
import { type Code, modulesShape } from "../live/branches.ts";
import type { Connection } from "../live/connection.ts";
import type { Mapping } from "../live/credentials-file.ts";
import { shardOf } from "../live/game.ts";
import { LOCAL } from "../live/local.ts";
import { statePath } from "../live/state.ts";

const KEPT = 10;
const INDEX = "backup.json";
/** Its presence tells that the deploy was rolled back. */
const UNDONE = "rolled-back";

const memoryShape = z.record(z.string(), z.unknown());
const indexShape = z.object({ branch: z.string(), tick: z.number() });

export interface Backup {
  folder: string;
  /** The branch that was live. */
  branch: string;
  tick: number;
  code: Code;
  /** Undefined if raw memory was not JSON, which the server will not hand out. */
  memory: Mapping | undefined;
  /** The Memory of each other shard on which the code runs. */
  shards: Record<string, Mapping>;
}

/** One for each account and world, whatever the entry is called, so that no backup can reach the wrong one. */
async function shelf(connection: Connection): Promise<string> {
  const { name, url, source } = connection.target;
  const { userId } = await connection.session();
  return statePath(`backups/${digest(name === LOCAL ? source : url, shardOf(connection.target), userId)}`);
}

function newestFirst(folder: string): string[] {
  const indexes = globSync(`*/${INDEX}`, { cwd: folder });
  return indexes
    .map((index) => join(folder, dirname(index)))
    .toSorted()
    .toReversed();
}

export function saveFile(folder: string, name: string, value: unknown): string {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, name), JSON.stringify(value), { flush: true });
    return join(folder, name);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write a backup to ${folder} (${code}). Set XDG_STATE_HOME to a writable folder.`);
  }
}

export async function saveBackup(connection: Connection, contents: Omit<Backup, "folder">): Promise<Backup> {
  const { branch, tick, code, memory, shards } = contents;
  const folder = join(await shelf(connection), new Date().toISOString().replaceAll(":", "-"));
  saveFile(folder, "code.json", code);
  if (memory) saveFile(folder, "memory.json", memory);
  saveFile(folder, "shards.json", shards);
  // Last, so that half a backup is never found.
  saveFile(folder, INDEX, { branch, tick });
  for (const old of newestFirst(dirname(folder)).slice(KEPT)) rmSync(old, { recursive: true });
  return { folder, ...contents };
}

/** The backup of the last deploy that has not been rolled back. */
export async function lastBackup(connection: Connection): Promise<Backup> {
  const folder = newestFirst(await shelf(connection)).find((each) => !existsSync(join(each, UNDONE)));
  if (!folder) {
    const remedy = "Activate a branch in the game, or use 'qm upload'";
    throw new UserError(`This machine has no deploy to "${connection.target.name}" left to roll back. ${remedy}.`);
  }
  return {
    folder,
    ...readFile(folder, INDEX, indexShape),
    code: readFile(folder, "code.json", modulesShape),
    memory: readIfThere(folder, "memory.json", memoryShape),
    shards: readIfThere(folder, "shards.json", z.record(z.string(), memoryShape)) ?? {},
  };
}

export function readIfThere<T>(folder: string, name: string, shape: z.ZodType<T>): T | undefined {
  return existsSync(join(folder, name)) ? readFile(folder, name, shape) : undefined;
}

function readFile<T>(folder: string, name: string, shape: z.ZodType<T>): T {
  try {
    return shape.parse(JSON.parse(readFileSync(join(folder, name), "utf8")));
  } catch {
    throw new UserError(`${join(folder, name)} is damaged. Mend it, or delete its folder to go back one deploy more.`);
  }
}

export function markUndone({ folder }: Backup): void {
  saveFile(folder, UNDONE, new Date());
}
