import { isDeepStrictEqual } from "node:util";
import { UserError } from "../cli/errors.ts";
import { listBranches, readCode, writeCode } from "../live/branches.ts";
import type { Connection } from "../live/connection.ts";
import { makeLive, upload } from "../live/upload.ts";
import { type Backup, markUndone } from "./backups.ts";
import { Recovery, type Scope } from "./recovery.ts";

const SPARE_BRANCHES = ["quartermaster-a", "quartermaster-b"];

export function spareBranch(live: string | undefined): string {
  return SPARE_BRANCHES[live === SPARE_BRANCHES[0] ? 1 : 0];
}

/** Makes the backup's code live again, then restores Memory within the scope. It tells each step on stdout. */
export async function rollBack(connection: Connection, backup: Backup, scope: Scope): Promise<void> {
  const recoveries = Object.entries(backup.shards).map(
    ([shard, saved]) => new Recovery(connection.onShard(shard), backup.folder, saved, scope),
  );
  if (backup.memory) recoveries.unshift(new Recovery(connection, backup.folder, backup.memory, scope));
  try {
    await Promise.all(recoveries.map((recovery) => recovery.begin()));
    const branch = await restoreCode(connection, backup);
    const tick = backup.tick.toLocaleString("en");
    console.log(`The code that ran at tick ${tick} is live again, on branch ${JSON.stringify(branch)}.`);
    // One shard's trouble must not keep the others from being mended.
    const outcomes = await Promise.allSettled(recoveries.map((recovery) => recovery.finish()));
    const failure: unknown = outcomes.find((outcome) => outcome.status === "rejected")?.reason;
    if (failure instanceof UserError) {
      throw new UserError(`Memory may still need mending; the same 'qm rollback' tries again. ${failure.message}`);
    }
    if (failure) throw failure;
    markUndone(backup);
  } finally {
    for (const recovery of recoveries) recovery.close();
  }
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
