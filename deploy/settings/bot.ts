// The running bot's side: what it has in force, and how a file reaches it.
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import type { LiveConsole } from "../live/console.ts";
import type { Mapping } from "../live/credentials-file.ts";
import { gameTime, shardOf } from "../live/game.ts";
import { readMemory } from "../live/memory.ts";
import { restoreMemory } from "../release/restore-memory.ts";
import { type Choices, fromDocument, toDocument, withPreset } from "./choices.ts";

/** The section of Memory in which a file waits for the bot's next tick. */
export const INBOX = "qm_file";
/** Each takes a tick. After a global reset the bot may need a few before it answers. */
const ASKS = 10;
const POLL_MS = 500;

/** `choices` replace all that the bot has, and `file` are those of them that the file itself holds. */
export function inboxOf(choices: Choices, file: Choices = choices): Mapping {
  return { v: 1, data: { pending: toDocument(withPreset(choices)), pushed: toDocument(file) } };
}

export async function choicesInForce(live: LiveConsole): Promise<Choices> {
  let reply = await live.ask("debug.settings()");
  for (let asks = 1; asks < ASKS && reply.text.startsWith("Quartermaster is starting"); asks++) {
    reply = await live.ask("debug.settings()");
  }
  if (reply.ok && reply.text.startsWith("{")) return fromDocument(JSON.parse(reply.text));
  throw new UserError(
    `The code on the server does not give its settings. Put this build there with 'qm deploy'. It replied: ${reply.text.split("\n")[0].slice(0, 100)}`,
  );
}

async function readInbox(connection: Connection): Promise<Mapping> {
  return (await readMemory(connection, `${INBOX}.data`)) ?? {};
}

export async function lastPushed(connection: Connection): Promise<Choices> {
  return fromDocument((await readInbox(connection)).pushed);
}

/** For a bot that does not run yet, and so should find them in its first tick. Other code may drop the write. */
export async function leaveInMemory(connection: Connection, choices: Choices): Promise<void> {
  const shard = shardOf(connection.target);
  await connection.write({ action: "write-memory", path: INBOX }, (api) =>
    api.user.memory.set(INBOX, inboxOf(choices), shard),
  );
  await sleepTicks(connection, 2);
}

async function sleepTicks(connection: Connection, ticks: number): Promise<void> {
  const [end, deadline] = [(await gameTime(connection)) + ticks, Date.now() + connection.timeoutSeconds * 1000];
  while (Date.now() < deadline && (await gameTime(connection)) < end) await sleep(POLL_MS);
}

/** Returns once the bot has taken it in. */
export async function deliver(connection: Connection, live: LiveConsole, inbox: Mapping): Promise<void> {
  await restoreMemory(connection, live, (await readMemory(connection)) ?? {}, new Map([[INBOX, inbox]]));
  for (let asks = 0; asks < ASKS; asks++) {
    const { pending, refusal } = await readInbox(connection);
    if (refusal)
      throw new UserError(
        `The bot refused the file, and nothing was changed: ${connection.printable(String(refusal))}.`,
      );
    if (pending === null) return;
    await live.ask("Game.time");
  }
  throw new UserError(
    "The file waits in Memory, and the bot has not taken it in yet. 'qm status' tells how the bot is doing.",
  );
}
