import { ROOM_AREA, type RoomRecord } from "../../data.ts";
import { TrackReader } from "../../track.ts";

const counted = new WeakMap<RoomRecord, Uint32Array>();

/** How often the bot's creeps stepped onto each tile, over the whole run. */
export function traffic(room: RoomRecord): Uint32Array {
  let steps = counted.get(room);
  if (steps) return steps;
  steps = new Uint32Array(ROOM_AREA);
  for (const { role, tracks } of room.things) {
    if (role === undefined) continue;
    // The first value is where the creep appeared, which is not a step.
    for (const place of new TrackReader(tracks.place ?? []).values.slice(1)) steps[place]!++;
  }
  counted.set(room, steps);
  return steps;
}
