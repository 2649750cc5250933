/** What wasm asks of the account and the map. */

import { NONE } from "./answer.ts";
import { roomNameOf } from "./codes.ts";

/** In the order of `STATUSES` in `src/host/game.rs`. */
const STATUSES = ["normal", "closed", "novice", "respawn"];

/** The game throws for a room that does not exist. */
export function terrain(room: number): Uint8Array {
  try {
    return new Room.Terrain(roomNameOf(room)).getRawBuffer();
  } catch {
    return new Uint8Array();
  }
}

/** A private server throws in its first minute, and the simulator's room has no status. */
export function roomStatus(room: number): number {
  try {
    return STATUSES.indexOf(Game.map.getRoomStatus(roomNameOf(room)).status);
  } catch {
    return NONE;
  }
}
