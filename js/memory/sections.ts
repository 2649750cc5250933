/**
 * Raw memory as the text of each top-level key. A normal tick parses nothing: wasm replaces the text
 * of what changed, and the pieces are joined again.
 */

const PREFIX = "qm_";
const ASIDE = "qm_aside";
const STATS = "stats";

/** `RawMemory.set` throws past this many UTF-16 units. */
const SIZE_LIMIT = 2 * 1024 * 1024;
/** The most that is kept of one text that was set aside, so that it cannot crowd out the living state. */
const ASIDE_LIMIT = 200_000;

type Aside = Record<string, { tick: number; cause: string; text: string }>;

function parseObject(raw: string): Record<string, unknown> {
  const parsed: unknown = JSON.parse(raw || "{}");
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) throw new Error("not an object");
  return parsed as Record<string, unknown>;
}

export class Sections {
  private texts = new Map<string, string>();
  private readonly expendable = new Set<string>();
  private readonly reportedShed = new Set<string>();
  /** Raw memory as we last saw or wrote it. */
  private raw: string | undefined;
  private changed = false;

  /** Takes in raw memory if someone else changed it. Returns true when one of our sections differs. */
  absorb(raw: string): boolean {
    if (raw === this.raw) return false;
    this.raw = raw;
    const before = this.texts;
    this.texts = new Map();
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
    this.put(STATS, text);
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
    const shed: string[] = [];
    for (const key of this.sheddingOrder()) {
      if (excess <= 0) break;
      excess -= `${JSON.stringify(key)}:${this.texts.get(key)},`.length;
      shed.push(key);
    }
    if (excess > 0) {
      this.reportOnce("", "Memory is past its size limit with vital state alone, and cannot be saved");
      return undefined;
    }
    for (const key of shed) {
      this.texts.delete(key);
      this.reportOnce(key, `Memory is at its size limit: dropped Memory.${key}`);
    }
    return this.join();
  }

  /** Stats, then evidence, then what was set aside, then foreign keys from the largest down. */
  private sheddingOrder(): string[] {
    const size = (key: string): number => this.texts.get(key)?.length ?? 0;
    const foreign = [...this.texts.keys()].filter((key) => key !== STATS && !key.startsWith(PREFIX));
    foreign.sort((a, b) => size(b) - size(a));
    return [STATS, ...this.expendable, ASIDE, ...foreign].filter((key) => this.texts.has(key));
  }

  private reportOnce(key: string, message: string): void {
    if (!this.reportedShed.has(key)) console.log(`[warn] ${message}`);
    this.reportedShed.add(key);
  }
}
