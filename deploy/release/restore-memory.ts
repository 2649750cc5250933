// The server turns a write of Memory into a hidden console line. Lines of one tick run in any order, and are dropped
// without a word if that tick's loop fails, so each write is seen to have arrived before the next is sent.
import { randomBytes } from "node:crypto";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import { LiveConsole } from "../live/console.ts";
import { isMapping, type Mapping } from "../live/credentials-file.ts";
import { shardOf } from "../live/game.ts";

/** The most characters of JSON that a server takes in one write. */
const WRITE_LIMIT = 1024 * 1024;
const ATTEMPTS = 3;

/** Replaces all of Memory. It needs live code whose loop ends well. */
export async function restoreMemory(connection: Connection, memory: Mapping): Promise<void> {
  // The dot puts this key into the first write, which it proves. Later writes are proved by their own paths.
  const receipt = `restored.${randomBytes(4).toString("hex")}`;
  const writes = pieces("", { ...memory, [receipt]: 1 });
  const live = await LiveConsole.open(connection);
  try {
    for (const [path, value] of writes)
      await deliver(connection, live, path, value, path ? path.split(".") : [receipt]);
    await live.ask(`delete Memory["${receipt}"]`);
  } finally {
    live.close();
  }
}

async function deliver(
  connection: Connection,
  live: LiveConsole,
  path: string,
  value: unknown,
  proof: string[],
): Promise<void> {
  const shard = shardOf(connection.target);
  const hasArrived = `Memory${proof.map((key) => `?.[${JSON.stringify(key)}]`).join("")} !== undefined`;
  let cause = "The game dropped the write.";
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    await connection.write({ action: "write-memory", path }, (api) => api.user.memory.set(path, value, shard));
    try {
      // The first reply tells that the write's tick is over.
      await live.ask("Game.time");
      if ((await live.ask(hasArrived)).text === "true") return;
    } catch (error) {
      cause = (error as Error).message;
    }
  }
  throw new UserError(`Memory was not restored; 'qm rollback --memory' tries again. ${cause}`);
}

/** Writes within the limit that add up to the value: first as much of it as fits, then the rest key by key. */
function pieces(path: string, value: unknown): [path: string, value: unknown][] {
  if (JSON.stringify(value).length <= WRITE_LIMIT) return [[path, value]];
  const tooLarge = new UserError(`Memory.${path} is too large to be sent back. Restore it by hand from the backup.`);
  if (!isMapping(value)) throw tooLarge;
  const sized = Object.entries(value).map((entry) => ({ entry, size: JSON.stringify(entry).length }));
  // A path cannot name every key, so those go first. Otherwise the small ones do, which makes for the fewest writes.
  const isNameable = (key: string): boolean => /^[^.\\\n\r]+$/.test(key);
  sized.sort((a, b) => Number(isNameable(a.entry[0])) - Number(isNameable(b.entry[0])) || a.size - b.size);
  let room = WRITE_LIMIT;
  const first = sized.filter(({ size }) => (room -= size) >= 0).map(({ entry }) => entry);
  const rest = sized.slice(first.length).flatMap(({ entry: [key, part] }) => {
    if (!isNameable(key)) throw tooLarge;
    return pieces(path ? `${path}.${key}` : key, part);
  });
  return [[path, Object.fromEntries(first)], ...rest];
}
