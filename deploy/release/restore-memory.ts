// The server turns a write of Memory into a hidden console line, of at most 1 MiB. Lines of one tick run in any order,
// and are dropped without a word if that tick's loop fails. A write to the root of Memory throws once it is done, which
// costs the later lines their turn. So the changes travel as text, piece by piece through one key into the heap, and
// one line then makes them all at once: the bot never sees half a section.
import { randomBytes } from "node:crypto";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import type { LiveConsole } from "../live/console.ts";
import type { Mapping } from "../live/credentials-file.ts";
import { shardOf } from "../live/game.ts";
import { attempt } from "./attempt.ts";

const MEMORY_LIMIT = 2 * 1024 * 1024;
/** Left free for what the bot saves meanwhile. */
const MARGIN = 20_000;
/** Characters in a piece. Quoting can double them, which must stay within the limit of a write. */
const PIECE = { least: 5000, handy: 50_000, most: 500_000 };
const ATTEMPTS = 3;
const INBOX = "qmRestore";

/** Sets top-level keys of Memory, and deletes those whose value is undefined. It needs live code whose loop ends well. */
export async function restoreMemory(
  connection: Connection,
  live: LiveConsole,
  now: Mapping,
  changes: Map<string, unknown>,
): Promise<void> {
  if (size({ ...now, ...Object.fromEntries(changes) }) > MEMORY_LIMIT) {
    throw new UserError("Memory has no room for what is to be restored. Delete a key that you can spare, and retry.");
  }
  const text = JSON.stringify([...changes].map(([key, value]) => (value === undefined ? [key] : [key, value])));
  const length = await makeRoom(live, now, [...changes.keys()], text.length);
  const id = randomBytes(4).toString("hex");
  try {
    for (let start = 0; start < text.length; start += length) {
      await deliver(connection, live, `${id}-${start}`, text.slice(start, start + length));
    }
    await apply(live, text.length);
  } catch (error) {
    await attempt(live.ask(`delete Memory.${INBOX}, delete global.${INBOX}`));
    throw error;
  }
}

function size(value: unknown): number {
  return JSON.stringify(value)?.length ?? 0;
}

/** Returns the length of a piece that Memory has room for. If it is nearly full, the largest key to be replaced goes early. */
async function makeRoom(live: LiveConsole, now: Mapping, replaced: string[], wanted: number): Promise<number> {
  let free = MEMORY_LIMIT - MARGIN - size(now);
  const [largest] = replaced.toSorted((a, b) => size(now[b]) - size(now[a]));
  const isTight = free < 2 * Math.min(wanted, PIECE.handy) && size(now[largest]) > 2 * PIECE.least;
  if (isTight) free += size(now[largest]);
  // Raw memory that is not JSON leaves `Memory` null, and no key can be written.
  const mend = `Memory||RawMemory.set("{}")`;
  await live.ask(`${isTight ? `delete Memory[${JSON.stringify(largest)}]` : mend};global.${INBOX}=new Map;1`);
  return Math.min(Math.max(Math.floor(free / 2), PIECE.least), PIECE.most);
}

async function deliver(connection: Connection, live: LiveConsole, label: string, piece: string): Promise<void> {
  const shard = shardOf(connection.target);
  const move = `if(Memory.${INBOX}?.[0]=="${label}")${INBOX}.set(...Memory.${INBOX});delete Memory.${INBOX}`;
  const take = async (): Promise<boolean> => (await live.ask(`${move};${INBOX}.has("${label}")`)).text === "true";
  let outcome: boolean | UserError = false;
  for (let tries = 0; tries < ATTEMPTS && outcome !== true; tries++) {
    await connection.write({ action: "write-memory", path: INBOX }, (api) =>
      api.user.memory.set(INBOX, [label, piece], shard),
    );
    // The first look may run in the write's own tick, and ahead of it.
    outcome = await attempt(take().then((hasArrived) => hasArrived || take()));
  }
  if (outcome !== true) throw outcome || new UserError("The game dropped the write, or was reset on the way.");
}

async function apply(live: LiveConsole, length: number): Promise<void> {
  const gather = `const t=[...${INBOX}.values()].join("");delete global.${INBOX}`;
  const change = "for(const e of JSON.parse(t))e.length>1?Memory[e[0]]=e[1]:delete Memory[e[0]]";
  const { text } = await live.ask(`{${gather};if(t.length==${length}){${change}}t.length==${length}}`);
  if (text !== "true") throw new UserError("The game was reset on the way.");
  // A reply comes before its tick is saved.
  await live.ask("Game.time");
}
