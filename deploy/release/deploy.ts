import { UserError } from "../cli/errors.ts";
import { type Code, listBranches, readCode } from "../live/branches.ts";
import { loadCode } from "../live/code.ts";
import type { Connection } from "../live/connection.ts";
import { Feed } from "../live/feed.ts";
import { gameTime } from "../live/game.ts";
import { readMemory } from "../live/memory.ts";
import { statsOf } from "../live/stats.ts";
import { makeLive, upload } from "../live/upload.ts";
import { INBOX, leaveInMemory } from "../settings/bot.ts";
import { readSettings } from "../settings/read.ts";
import { push } from "../settings/sync.ts";
import { attempt } from "./attempt.ts";
import { type Backup, markUndone, saveBackup } from "./backups.ts";
import type { Trial } from "./judge.ts";
import { rollBack, spareBranch } from "./rollback.ts";
import { checkShards } from "./shards.ts";
import { type Verdict, watch } from "./watch.ts";

export type DeployRequest = Omit<Trial, "faults"> & { from?: string; settings?: string };

const UNPROVEN = "The new code stays live and is unproven. 'qm status' shows how it does, and 'qm rollback' goes back.";

/** Replaces the live code, and puts it back if the new code is seen to fail. It tells each step on stdout. */
export async function deploy(connection: Connection, request: DeployRequest): Promise<void> {
  // A build can take minutes, so what can be refused is refused before it.
  const settings = request.settings === undefined ? undefined : readSettings(request.settings);
  const others = await checkShards(connection);
  const code = await loadCode(request.from);
  const feed = await Feed.open(connection);
  try {
    const backup = await backUp(connection, others);
    const branch = await stage(connection, code, backup);
    if (settings && isFirstDeploy(backup)) await leaveInMemory(connection, settings.choices);
    await activate(connection, branch, backup);
    const verdict = await tryOut(connection, feed, { ...request, faults: faultsIn(backup) });
    if (verdict.is === "good") {
      console.log(`The new code ran well for ${request.ticks} ticks, and stays. 'qm rollback' goes back.`);
      // Only now, so that a build which is rolled back leaves the settings as they were.
      return settings && (await push(connection, settings));
    }
    if (verdict.is === "open") throw new UserError(`${UNPROVEN} It could not be watched: ${verdict.cause}`);
    console.log(`The new code failed: ${verdict.cause}.`);
    await rollBack(connection, backup, "damaged").catch((error: Error) => {
      throw new UserError(`The rollback did not finish, so run 'qm rollback'. It stopped at: ${error.message}`);
    });
    throw new UserError(
      `The deploy was rolled back. The failed code is on branch "${branch}"; mend it and deploy again.`,
    );
  } finally {
    feed.close();
  }
}

async function backUp(connection: Connection, others: string[]): Promise<Backup> {
  const branch = (await listBranches(connection)).find(({ live }) => live)?.name;
  if (branch === undefined)
    throw new UserError("No branch is live, so there is no way back. Use 'qm upload --activate'.");
  const code = await readCode(connection, branch);
  const [tick, memory] = [await gameTime(connection), await readMemory(connection)];
  const shards: Backup["shards"] = {};
  for (const shard of others) {
    const saved = await readMemory(connection.onShard(shard));
    if (saved) shards[shard] = saved;
  }
  const backup = await saveBackup(connection, { branch, code, tick, memory, shards });
  const what = memory ? "Memory and" : "no Memory, which is not JSON, but";
  console.log(`Saved ${what} the live branch ${JSON.stringify(branch)} in ${backup.folder}.`);
  return backup;
}

function isFirstDeploy({ memory }: Backup): boolean {
  return Object.keys(memory ?? {}).every((key) => !key.startsWith("qm_") || key === INBOX);
}

function faultsIn({ memory }: Backup): number {
  return statsOf(memory?.stats).get("faults.total") ?? 0;
}

/** Uploads to the spare branch. The world does not notice. */
async function stage(connection: Connection, code: Code, backup: Backup): Promise<string> {
  const branch = spareBranch(backup.branch);
  try {
    await upload(connection, code, { branch });
  } catch (error) {
    markUndone(backup);
    throw error;
  }
  return branch;
}

/** A request that fails may still have taken effect, so the list of branches decides. */
async function activate(connection: Connection, branch: string, backup: Backup): Promise<void> {
  const failure = await attempt(makeLive(connection, branch));
  if (failure instanceof UserError) {
    const branches = await attempt(listBranches(connection));
    if (branches instanceof UserError) {
      throw new UserError(`The new code may be live, and is unproven; 'qm status' tells. ${failure.message}`);
    }
    if (!branches.some(({ name, live }) => live && name === branch)) {
      markUndone(backup);
      throw new UserError(`The old code is still live. ${failure.message}`);
    }
  }
  console.log(`The new code is live on branch "${branch}".`);
}

function interrupted(): void {
  console.error(`\nqm: Stopped watching. ${UNPROVEN}`);
  process.exit(130);
}

async function tryOut(connection: Connection, feed: Feed, trial: Trial): Promise<Verdict> {
  process.once("SIGINT", interrupted);
  try {
    return await watch(connection, feed, trial);
  } finally {
    process.off("SIGINT", interrupted);
  }
}
