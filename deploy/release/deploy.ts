import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { type Code, listBranches, readCode } from "../live/branches.ts";
import { loadCode } from "../live/code.ts";
import type { Connection } from "../live/connection.ts";
import { Feed } from "../live/feed.ts";
import { gameTime, shardOf } from "../live/game.ts";
import { readMemory } from "../live/memory.ts";
import { statsOf } from "../live/stats.ts";
import { makeLive, upload } from "../live/upload.ts";
import { type Backup, markUndone, saveBackup } from "./backups.ts";
import { rollBack, spareBranch } from "./rollback.ts";
import { type Trial, watch } from "./watch.ts";

export type DeployRequest = Omit<Trial, "faults"> & { from?: string };

/** Replaces the live code, and puts it back if the new code does not prove itself. It tells each step on stdout. */
export async function deploy(connection: Connection, request: DeployRequest): Promise<void> {
  // A build can take minutes, so what can be refused is refused before it.
  shardOf(connection.target);
  await checkColony(connection);
  const code = await loadCode(request.from);
  const feed = await Feed.open(connection);
  try {
    const backup = await backUp(connection);
    const branch = await stage(connection, code, backup);
    const trouble = await tryOut(connection, feed, branch, { ...request, faults: faultsIn(backup) });
    if (trouble === undefined) {
      return console.log(`The new code ran well for ${request.ticks} ticks, and stays. 'qm rollback' goes back.`);
    }
    console.log(`The new code failed: ${trouble}.`);
    await rollBack(connection, backup, true).catch((error: Error) => {
      throw new UserError(`The rollback did not finish. Run 'qm rollback --memory'. It stopped at: ${error.message}`);
    });
    throw new UserError(
      `The deploy was rolled back. The failed code is on branch "${branch}"; mend it and deploy again.`,
    );
  } finally {
    feed.close();
  }
}

async function checkColony(connection: Connection): Promise<void> {
  const { status } = await connection.read(z.object({ status: z.string() }), (api) => api.user.worldStatus());
  if (status !== "empty") return;
  throw new UserError(
    `You have nothing in the world of "${connection.target.name}", so no code runs that could be watched. Use 'qm upload --activate', then place a spawn.`,
  );
}

async function backUp(connection: Connection): Promise<Backup> {
  const branch = (await listBranches(connection)).find(({ live }) => live)?.name;
  if (branch === undefined)
    throw new UserError("No branch is live, so there is no way back. Use 'qm upload --activate'.");
  const code = await readCode(connection, branch);
  const [tick, memory] = [await gameTime(connection), await readMemory(connection)];
  const backup = await saveBackup(connection, { branch, code, tick, memory });
  const what = memory ? "Memory and" : "no Memory, which is not JSON, but";
  console.log(`Saved ${what} the live branch ${JSON.stringify(branch)} in ${backup.folder}.`);
  return backup;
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

function interrupted(): void {
  console.error("\nqm: Stopped watching. The new code is live and unproven; 'qm rollback' goes back.");
  process.exit(130);
}

/** From the switch on, a failed request may have left the new code live, so it counts as trouble. */
async function tryOut(connection: Connection, feed: Feed, branch: string, trial: Trial): Promise<string | undefined> {
  process.once("SIGINT", interrupted);
  try {
    await makeLive(connection, branch);
    console.log(`The new code is live on branch "${branch}".`);
    return await watch(connection, feed, trial);
  } catch (error) {
    if (error instanceof UserError) return `it could not be watched (${error.message})`;
    throw error;
  } finally {
    process.off("SIGINT", interrupted);
  }
}
