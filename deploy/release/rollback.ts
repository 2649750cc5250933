import { isDeepStrictEqual } from "node:util";
import { listBranches, readCode, writeCode } from "../live/branches.ts";
import type { Connection } from "../live/connection.ts";
import { readMemory } from "../live/memory.ts";
import { makeLive, upload } from "../live/upload.ts";
import { type Backup, markUndone, saveFile } from "./backups.ts";
import { restoreMemory } from "./restore-memory.ts";

const SPARE_BRANCHES = ["quartermaster-a", "quartermaster-b"];

export function spareBranch(live: string | undefined): string {
  return SPARE_BRANCHES[live === SPARE_BRANCHES[0] ? 1 : 0];
}

/** Makes the backup's code live again, and if asked its Memory too. It tells each step on stdout. */
export async function rollBack(connection: Connection, backup: Backup, withMemory: boolean): Promise<void> {
  const branch = await restoreCode(connection, backup);
  const tick = backup.tick.toLocaleString("en");
  console.log(`The code that ran at tick ${tick} is live again, on branch ${JSON.stringify(branch)}.`);
  if (withMemory && backup.memory) {
    const replaced = await readMemory(connection);
    const kept = replaced
      ? ` What it replaced is in ${saveFile(backup.folder, `replaced-${Date.now()}.json`, replaced)}.`
      : "";
    await restoreMemory(connection, backup.memory);
    console.log(`Memory is back as it was at tick ${tick}.${kept}`);
  }
  markUndone(backup);
}

async function restoreCode(connection: Connection, { branch, code }: Backup): Promise<string> {
  const branches = await listBranches(connection);
  const exists = branches.some(({ name }) => name === branch);
  if (!exists || !isDeepStrictEqual(await readCode(connection, branch), code)) {
    const spare = spareBranch(branches.find(({ live }) => live)?.name);
    await upload(connection, code, { branch: spare, activate: true });
    return spare;
  }
  await makeLive(connection, branch);
  // The game starts a new isolate only for newer code, and the failed build may have spoilt this one's globals.
  await writeCode(connection, branch, code).catch((error: Error) =>
    console.error(`No global reset could be forced: ${error.message}`),
  );
  return branch;
}
