/** The game's `Memory` global, which the bot itself never uses. */

declare const global: object;

/** The engine's parsed copy. When it is set, the engine writes it over raw memory at the end of the tick. */
const raw = (): { _parsed?: unknown } => RawMemory as { _parsed?: unknown };

/** The engine's own getter of this tick, which parses raw memory on first use. */
let lazyMemory: PropertyDescriptor | undefined;

/**
 * Stands a throwaway object in for `Memory`. `spawnCreep` writes to it, which would otherwise parse
 * all of raw memory, and throw when that is not JSON.
 */
export function hideMemory(): void {
  lazyMemory = Object.getOwnPropertyDescriptor(global, "Memory");
  Object.defineProperty(global, "Memory", { configurable: true, enumerable: true, value: {} });
}

/** Puts the real `Memory` back, unparsed, for console lines. */
export function showMemory(): void {
  if (lazyMemory) Object.defineProperty(global, "Memory", lazyMemory);
}

/** Raw memory with the edits that earlier console lines of this tick made through `Memory`. */
export function editedMemory(): string {
  const { _parsed: parsed } = raw();
  if (parsed) RawMemory.set(JSON.stringify(parsed));
  return RawMemory.get();
}
