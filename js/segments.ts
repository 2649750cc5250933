/**
 * The one way to the game's segments. The game loads ten in a tick and saves ten, the loaded ones included, and a
 * script that passes that number loses its whole tick.
 */

const MOST_SEGMENTS = 10;

/** What has been done with segments in this tick. */
interface Use {
  tick: number;
  /** What the game loaded, with our writes. It keeps a segment readable after it has made way for another. */
  texts: Map<number, string>;
  /** Oldest first. */
  written: Set<number>;
  wanted: Set<number>;
}

let use: Use | undefined;
/** Writes that had to make way, for the next tick. */
const postponed = new Map<number, string>();
/** The segments that the player had active before we asked for ours. Undefined while we ask for none. */
let players: number[] | undefined;

function thisTick(): Use {
  if (use?.tick !== Game.time) {
    const texts = new Map(Object.entries(RawMemory.segments).map(([id, text]) => [Number(id), text]));
    use = { tick: Game.time, texts, written: new Set(), wanted: new Set() };
  }
  return use;
}

/** A segment's text, or undefined while it is not loaded. Ask again in each tick of the loop until it has come. */
export function readSegment(id: number): string | undefined {
  const { texts, wanted } = thisTick();
  const text = postponed.get(id) ?? texts.get(id);
  if (text === undefined) wanted.add(id);
  return text;
}

/** Past ten writes in a tick, the oldest is saved in the next. */
export function writeSegment(id: number, text: string): void {
  const { texts, written } = thisTick();
  const held = Object.keys(RawMemory.segments).map(Number);
  if (held.length >= MOST_SEGMENTS && !held.includes(id)) {
    // Taking one out of this object leaves what the server holds as it is.
    const leaving = held.find((other) => !written.has(other)) ?? ([...written][0] as number);
    if (written.delete(leaving)) postponed.set(leaving, RawMemory.segments[leaving] as string);
    delete RawMemory.segments[leaving];
  }
  postponed.delete(id);
  written.add(id);
  texts.set(id, text);
  RawMemory.segments[id] = text;
}

/** Ends the loop's use of segments. When nobody wants one any more, the player's are made active again. */
export function settleSegments(): void {
  if (!use && !players && postponed.size === 0) return;
  const { texts, written, wanted } = thisTick();
  if (wanted.size > 0) players ??= [...texts.keys()].filter((id) => !written.has(id));
  if (players) RawMemory.setActiveSegments([...new Set([...wanted, ...players])].slice(0, MOST_SEGMENTS));
  if (wanted.size === 0) players = undefined;
  for (const [id, text] of new Map(postponed)) writeSegment(id, text);
  if (written.size === 0) use = undefined;
}
