// Ways in which the harness saves time without changing what happens in the game. A test plays the same world with
// and without them and compares the results.
import type { Edit } from "./loader.ts";

const PROCESSOR = "engine/dist/processor.js";

export const SHORTCUTS: Edit[] = [
  // Room history, which only the game's client reads.
  [PROCESSOR, "if (object.type != 'flag') {", "if (false) {"],
  [PROCESSOR, "saveRoomHistory(roomId, objectsToHistory, gameTime);", ""],
  // Keeps the driver's own way to start a tick within reach of `shortenStart`, which then deletes it.
  ["driver/lib/runtime/user-vm.js", "delete global._start;", ""],
];
