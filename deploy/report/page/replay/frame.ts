import { ROOM_SIZE, type RoomRecord } from "../../data.ts";
import { point, readGauge, type Point } from "./scene.ts";

const MARGIN = 3;
const LEAST_SIDE = 20;

/** The square of tiles on show. */
export interface Frame {
  left: number;
  top: number;
  side: number;
}

export const WHOLE_ROOM: Frame = { left: 0, top: 0, side: ROOM_SIZE };

/** What may lie far from the colony without being part of it. */
const OUTLIERS = new Set(["creep", "drop", "tombstone", "mineral", "ruin"]);

const frames = new WeakMap<RoomRecord, Frame>();

/** The square that holds the sources, the controller and all that is built in the run. */
export function colonyFrame(room: RoomRecord): Frame {
  if (!frames.has(room)) frames.set(room, measureFrame(room));
  return frames.get(room)!;
}

function measureFrame(room: RoomRecord): Frame {
  const tiles = room.things
    .filter(({ kind }) => !OUTLIERS.has(kind))
    .map((thing) => point(readGauge(thing, "place", thing.from)));
  return frameAround(tiles);
}

export function frameAround(tiles: Point[]): Frame {
  if (tiles.length === 0) return WHOLE_ROOM;
  const [across, down] = (["x", "y"] as const).map((axis) => {
    const values = tiles.map((tile) => tile[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values) + 1];
    return { length: high - low, middle: (low + high) / 2 };
  });
  const side = Math.min(Math.max(across.length + 2 * MARGIN, down.length + 2 * MARGIN, LEAST_SIDE), ROOM_SIZE);
  const start = (middle: number): number => Math.min(Math.max(Math.round(middle - side / 2), 0), ROOM_SIZE - side);
  return { left: start(across.middle), top: start(down.middle), side };
}
