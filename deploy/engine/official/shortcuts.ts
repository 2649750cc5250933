// Ways in which the harness saves time without changing what happens in the game. A test plays the same world with
// and without them and compares the results.
import type { RoomObject } from "../types.ts";
import type { Edit } from "./loader.ts";

const PROCESSOR = "engine/dist/processor.js";

export const SHORTCUTS: Edit[] = [
  // Room history, which only the game's client reads.
  [PROCESSOR, "if (object.type != 'flag') {", "if (false) {"],
  [PROCESSOR, "saveRoomHistory(roomId, objectsToHistory, gameTime);", ""],
  // Lets the search for an obstacle profit from `useLists`. Its first line skips all other tiles anyway.
  [
    "engine/dist/processor/intents/movement.js",
    "_.forEach(roomObjects, i => {",
    "_.forEach(_.filter(roomObjects, i => i.x == x && i.y == y), i => {",
  ],
  // Keeps the driver's own way to start a tick within reach of `shortenStart`, which then deletes it.
  ["driver/lib/runtime/user-vm.js", "delete global._start;", ""],
];

type Objects = Record<string, RoomObject>;
type Search = (collection: unknown, ...rest: unknown[]) => unknown;

const lists = new WeakMap<object, () => RoomObject[]>();

/** A room's objects by id, with a list of them on the side that is made anew when one comes or goes. */
export function listed(objects: Objects): Objects {
  let list: RoomObject[] | undefined;
  const watched = new Proxy(objects, {
    set: (target, id, object) => ((list = undefined), Reflect.set(target, id, object)),
    deleteProperty: (target, id) => ((list = undefined), Reflect.deleteProperty(target, id)),
  });
  lists.set(watched, () => (list ??= Object.values(objects)));
  return watched;
}

/**
 * The processor searches all of a room's objects several times for each creep, and lodash sorts their ids for every
 * search. This has it search the list instead. `forEach` stays as it is, because its callers add and remove objects.
 */
export function useLists(lodash: Record<string, Search>): void {
  for (const name of ["any", "filter", "find", "some"]) {
    const search = lodash[name];
    lodash[name] = (collection, test, ...rest) =>
      search(lists.get(collection as object)?.() ?? collection, test, ...rest);
  }
}
