/** Numbers that stand for ids, so that wasm never has to pass text to name an object. */

const FIRST_SWEEP_AT = 4096;

const byId = new Map<string, number>();
const ids = new Map<number, string>();
let nextHandle = 1;
let sweepAt = FIRST_SWEEP_AT;

/** Counts the sweeps. It is part of each room's signature, so that handles dropped by a sweep are read anew. */
export let epoch = 0;

export function handleOf(id: string): number {
  let handle = byId.get(id);
  if (handle === undefined) {
    handle = nextHandle++;
    ids.set(handle, id);
    byId.set(id, handle);
  }
  return handle;
}

/** The handles that were given out after that one, oldest first. */
export function handlesAfter(last: number): number[] {
  return last === 0 ? [...ids.keys()] : Array.from({ length: nextHandle - 1 - last }, (_, index) => last + 1 + index);
}

/** The object as it is in this tick; null when it is gone or out of sight. */
export function objectOf<T>(handle: number): T | null {
  return Game.getObjectById(ids.get(handle) as Id<_HasId>) as T | null;
}

/** Forgets what is gone once the table has doubled. A number is never given out twice. */
export function sweepHandles(): void {
  if (ids.size < sweepAt) return;
  for (const [handle, id] of ids) {
    if (objectOf(handle) !== null) continue;
    byId.delete(id);
    ids.delete(handle);
  }
  sweepAt = Math.max(FIRST_SWEEP_AT, ids.size * 2);
  epoch++;
}
