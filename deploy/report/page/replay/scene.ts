import {
  ROOM_SIZE,
  type Gauge,
  type Ground,
  type Identity,
  type RoomRecord,
  type Thing,
  type Track,
} from "../../data.ts";
import { TrackReader } from "../../track.ts";

export interface Point {
  x: number;
  y: number;
}

/** A thing at one tick. */
export interface Figure extends Point {
  thing: Identity;
  /** Where to draw it: part of the way to its next tile while the replay plays. */
  drawn: Point;
  gauge(name: Gauge): number;
}

export interface Scene {
  room: Ground;
  figures: Figure[];
}

const readers = new WeakMap<Track, TrackReader>();

export function readGauge(thing: Thing, gauge: Gauge, tick: number): number {
  const track = thing.tracks[gauge];
  if (!track) return 0;
  if (!readers.has(track)) readers.set(track, new TrackReader(track));
  return readers.get(track)!.at(tick);
}

export function point(place: number): Point {
  return { x: place % ROOM_SIZE, y: Math.floor(place / ROOM_SIZE) };
}

export function terrainAt(room: Ground, { x, y }: Point): "plain" | "wall" | "swamp" {
  const mask = Number(room.terrain[y * ROOM_SIZE + x]);
  return mask & 1 ? "wall" : mask & 2 ? "swamp" : "plain";
}

export function sceneAt(room: RoomRecord, time: number): Scene {
  const tick = Math.floor(time);
  const part = time - tick;
  const present = room.things.filter(({ from, to }) => from <= tick && tick <= to);
  const figures = present.map((thing): Figure => {
    const { x, y } = point(readGauge(thing, "place", tick));
    const next = point(readGauge(thing, "place", tick + 1));
    const drawn = { x: x + (next.x - x) * part, y: y + (next.y - y) * part };
    return { thing, x, y, drawn, gauge: (name) => readGauge(thing, name, tick) };
  });
  return { room, figures };
}
