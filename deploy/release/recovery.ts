import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import { LiveConsole } from "../live/console.ts";
import type { Mapping } from "../live/credentials-file.ts";
import { shardOf } from "../live/game.ts";
import { readMemory } from "../live/memory.ts";
import { attempt } from "./attempt.ts";
import { readIfThere, saveFile } from "./backups.ts";
import { ASIDE, asideOf, type Baseline, baselineShape, damaged, newlyAside, risen, tooNewIn } from "./damage.ts";
import { settleOrders } from "./orders.ts";
import { restoreMemory } from "./restore-memory.ts";

/**
 * What a rollback takes from the backup: the sections that the old code cannot read, or besides those whatever code
 * that failed has destroyed, or all of Memory.
 */
export type Scope = "unreadable" | "damaged" | "whole";

/** With a low bucket the bot spreads its start over several ticks. */
const MOST_START_TICKS = 30;
/** What an unconfirmed restore leaves in Memory, and so in the backups made after it. */
const RECEIPT = /^restored\.[0-9a-f]{8}$/;

/** The part of a rollback that concerns one shard's Memory. */
export class Recovery {
  readonly #connection: Connection;
  readonly #folder: string;
  readonly #baselineFile: string;
  readonly #saved: Mapping;
  readonly #scope: Scope;
  #live: LiveConsole | undefined;
  #baseline: Baseline;
  /** The sections that the old code has called too new. Undefined if a line of its log may have been missed. */
  #tooNew: Set<string> | undefined;

  constructor(connection: Connection, folder: string, saved: Mapping, scope: Scope) {
    this.#connection = connection;
    this.#folder = folder;
    this.#baselineFile = `baseline-${shardOf(connection.target)}.json`;
    this.#saved = Object.fromEntries(Object.entries(saved).filter(([key]) => !RECEIPT.test(key)));
    this.#scope = scope;
    this.#baseline = { aside: asideOf(saved), gone: [] };
  }

  /** Runs before the old code is back. Nothing that fails here may stand in the way of that. */
  async begin(): Promise<void> {
    if (this.#scope !== "whole") await Promise.all([attempt(this.#listen()), attempt(this.#takeBaseline())]);
  }

  /** Runs once the old code is live. */
  async finish(): Promise<void> {
    const live = (this.#live ??= await LiveConsole.open(this.#connection));
    if (!(await this.#answers(live))) return console.log("That code throws too, so Memory cannot be written.");
    const now = (await readMemory(this.#connection)) ?? {};
    const { changes, dropped } = this.#scope === "whole" ? this.#rewind(now) : this.#mend(now);
    const { shard } = this.#connection.target;
    const memory = shard ? `Memory of ${shard}` : "Memory";
    if (changes.size === 0) return console.log(`${memory} stays as it is, since the old code can read all of it.`);

    const replaced = saveFile(this.#folder, `replaced-${shardOf(this.#connection.target)}-${Date.now()}.json`, now);
    // If this try breaks off with a key deleted to make room, the next must still restore it.
    const gone = [...changes.keys()];
    if (this.#scope !== "whole") saveFile(this.#folder, this.#baselineFile, { ...this.#baseline, gone });
    await restoreMemory(this.#connection, live, now, changes);
    const keys = gone.filter((key) => key !== ASIDE).join(", ");
    const what = this.#scope === "whole" ? "is back as it was" : `got these keys back from the backup: ${keys}`;
    console.log(this.#connection.printable(`${memory} ${what}. What that replaced is in ${replaced}.`));
    if (dropped.length > 0) console.log(`These orders may have ended, and were left out: ${dropped.join("; ")}.`);
  }

  close(): void {
    this.#live?.close();
  }

  async #listen(): Promise<void> {
    this.#live = await LiveConsole.open(this.#connection);
    this.#tooNew = new Set();
    this.#live.feed.on("lost", () => (this.#tooNew = undefined));
    this.#live.feed.on("log", (line) => {
      const section = tooNewIn(line);
      if (section) this.#tooNew?.add(section);
    });
  }

  /** It is kept on disk, because a second try at an unfinished rollback finds the old code already running. */
  async #takeBaseline(): Promise<void> {
    const earlier = readIfThere(this.#folder, this.#baselineFile, baselineShape);
    if (earlier) return void (this.#baseline = earlier);
    const left = await readMemory(this.#connection);
    // Long after a deploy, what is missing or set aside may be the operator's doing, or have been mended since.
    const blamesCode = this.#scope === "damaged" || !left;
    const gone = Object.keys(this.#saved).filter((key) => !left || !(key in left));
    this.#baseline = blamesCode ? { aside: asideOf(this.#saved), gone } : { aside: asideOf(left), gone: [] };
    saveFile(this.#folder, this.#baselineFile, this.#baseline);
  }

  /** Returns false if the old code throws in place of answering, which no second try would change. */
  async #answers(live: LiveConsole): Promise<boolean> {
    let throws = false;
    live.feed.on("thrown", () => (throws = true));
    const failure = await attempt(untilStarted(live));
    if (failure && (!throws || this.#scope === "whole")) throw failure;
    return !failure;
  }

  #rewind(now: Mapping): Plan {
    const keys = Object.keys({ ...now, ...this.#saved });
    return { changes: new Map(keys.map((key) => [key, this.#saved[key]])), dropped: [] };
  }

  #mend(now: Mapping): Plan {
    const plan: Plan = { changes: new Map(), dropped: [] };
    const tooNew = this.#tooNew ? [...this.#tooNew] : risen(this.#saved, now);
    for (const [key, newer] of damaged(this.#saved, now, this.#baseline, tooNew)) {
      const { section, dropped } = settleOrders(key, this.#saved[key], newer);
      plan.changes.set(key, section);
      plan.dropped.push(...dropped);
    }
    // What has been mended must not count as damage again, and is kept beside the backup.
    if (newlyAside(now, this.#baseline).length > 0) {
      const { aside } = this.#baseline;
      plan.changes.set(ASIDE, Object.keys(aside).length > 0 ? aside : undefined);
    }
    return plan;
  }
}

interface Plan {
  /** The new value of each top-level key. Undefined deletes it. */
  changes: Map<string, unknown>;
  dropped: string[];
}

/** Only code that has started has judged the sections. Another bot has none, and need only answer. */
async function untilStarted(live: LiveConsole): Promise<void> {
  for (let ticks = 1; (await live.ask("debug.faults()")).text.startsWith("Quartermaster is starting"); ticks++) {
    if (ticks === MOST_START_TICKS) throw new UserError("The old code has not started, as its bucket is low.");
  }
  // A reply comes before its tick is saved, so one more tells that the last is.
  await live.ask("Game.time");
}
