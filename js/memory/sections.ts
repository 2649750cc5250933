/**
 * Raw memory as the text of each top-level key. A normal tick parses nothing: wasm replaces the text
 * of what changed, and the pieces are joined again.
 */

import { ASIDE, cuts, PREFIX, STATS } from "./shedding.ts";
import { isTree, merged, outlineOf, playersPart } from "./stats.ts";

const CREEPS = "creeps";
/** Ticks between two looks for the dead in `Memory.creeps`. */
const SWEEP_PERIOD = 100;

/** `RawMemory.set` throws past this many UTF-16 units. */
const SIZE_LIMIT = 2 * 1024 * 1024;
/** The most that is kept of one text that was set aside, so that it cannot crowd out the living state. */
const ASIDE_LIMIT = 200_000;

type Aside = Record<string, { tick: number; cause: string; text: string }>;

function parseObject(raw: string): Record<string, unknown> {
  const parsed: unknown = JSON.parse(raw || "{}");
  if (!isTree(parsed)) throw new Error("not an object");
  return parsed;
}

export class Sections {
  private texts = new Map<string, string>();
  private readonly expendable = new Set<string>();
  private readonly reportedShed = new Set<string>();
  /** Raw memory as we last saw or wrote it. */
  private raw: string | undefined;
  private changed = false;
  /** The paths of our own stats, one a line. Each instance tells them as it starts. */
  statsPaths = "";
  /** The player's part of `Memory.stats`, once it has been looked for since someone else wrote Memory. */
  private playersStats: { part: Record<string, unknown> | undefined } | undefined;
  private sweepAt = 0;

  /** Takes in raw memory if someone else changed it. Returns true when one of our sections differs. */
  absorb(raw: string): boolean {
    if (raw === this.raw) return false;
    this.raw = raw;
    const before = this.texts;
    this.texts = new Map();
    this.playersStats = undefined;
    try {
      for (const [key, value] of Object.entries(parseObject(raw))) this.texts.set(key, JSON.stringify(value));
    } catch {
      this.keepAside("memory", raw, "raw memory is not a JSON object");
    }
    // A console line that only reads Memory makes the game write it again, with numbers spelt its way.
    const differs = (key: string): boolean => {
      const [was, is] = [before.get(key), this.texts.get(key)];
      return was !== is && (was === undefined || JSON.stringify(JSON.parse(was)) !== is);
    };
    return [...before.keys(), ...this.texts.keys()].some((key) => key.startsWith(PREFIX) && differs(key));
  }

  read(name: string, expendable: boolean): string | undefined {
    if (expendable) this.expendable.add(PREFIX + name);
    return this.texts.get(PREFIX + name);
  }

  write(name: string, text: string): void {
    this.put(PREFIX + name, text);
  }

  writeStats(text: string): void {
    const theirs = this.findPlayersStats();
    this.put(STATS, theirs ? JSON.stringify(merged(JSON.parse(text), theirs)) : text);
  }

  /** The game adds an entry for each creep that another bot or the player spawns, and never removes one. */
  sweepCreeps(): void {
    const text = this.texts.get(CREEPS);
    if (text === undefined || text === "{}" || Game.time < this.sweepAt) return;
    this.sweepAt = Game.time + SWEEP_PERIOD;
    const entries: unknown = JSON.parse(text);
    if (!isTree(entries)) return;
    const living = Object.entries(entries).filter(([name]) => Object.hasOwn(Game.creeps, name));
    if (living.length < Object.keys(entries).length) this.put(CREEPS, JSON.stringify(Object.fromEntries(living)));
  }

  setAside(name: string, cause: string): void {
    const text = this.texts.get(PREFIX + name);
    if (text === undefined) return;
    this.texts.delete(PREFIX + name);
    this.keepAside(name, text, `Memory.${PREFIX}${name} is unreadable (${cause})`);
  }

  /** Writes raw memory if anything changed. Returns true when it did. */
  flush(): boolean {
    if (!this.changed) return false;
    this.changed = false;
    const raw = this.joinWithinLimit();
    if (raw === undefined) return false;
    RawMemory.set(raw);
    this.raw = raw;
    return true;
  }

  private findPlayersStats(): Record<string, unknown> | undefined {
    const text = this.texts.get(STATS);
    this.playersStats ??= {
      part: text === undefined ? undefined : playersPart(JSON.parse(text), outlineOf(this.statsPaths)),
    };
    return this.playersStats.part;
  }

  private put(key: string, text: string): void {
    this.texts.set(key, text);
    this.changed = true;
  }

  private keepAside(name: string, text: string, cause: string): void {
    const earlier: unknown = JSON.parse(this.texts.get(ASIDE) ?? "{}");
    const entry: Aside = { [name]: { tick: Game.time, cause, text: text.slice(0, ASIDE_LIMIT) } };
    this.put(ASIDE, JSON.stringify({ ...(typeof earlier === "object" ? earlier : {}), ...entry }));
    const kept = text.length > ASIDE_LIMIT ? `its first ${ASIDE_LIMIT} characters are` : "it is";
    console.log(`[warn] ${cause}: ${kept} set aside in Memory.${ASIDE}.${name}`);
  }

  private join(): string {
    let body = "";
    for (const [key, text] of this.texts) body += `${body && ","}${JSON.stringify(key)}:${text}`;
    return `{${body}}`;
  }

  private joinWithinLimit(): string | undefined {
    const raw = this.join();
    let excess = raw.length - SIZE_LIMIT;
    if (excess <= 0) return raw;
    const [left, shed] = [new Map(this.texts), new Set<string>()];
    for (const { key, rest, what } of cuts(left, this.expendable, () => JSON.stringify(this.findPlayersStats()))) {
      const text = left.get(key);
      if (excess <= 0 || text === undefined) continue;
      const kept = rest(text, excess);
      if (kept === undefined) left.delete(key);
      else left.set(key, kept);
      excess -= kept === undefined ? `${JSON.stringify(key)}:${text},`.length : text.length - kept.length;
      if (kept !== text) shed.add(what);
    }
    if (excess > 0) {
      this.reportOnce("", "Memory is past its size limit with vital state alone, and cannot be saved");
      return undefined;
    }
    this.texts = left;
    if (!left.has(STATS)) this.playersStats = undefined;
    for (const what of shed) this.reportOnce(what, `Memory is at its size limit: dropped ${what}`);
    return this.join();
  }

  private reportOnce(key: string, message: string): void {
    if (!this.reportedShed.has(key)) console.log(`[warn] ${message}`);
    this.reportedShed.add(key);
  }
}
