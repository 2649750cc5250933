import type { WorldMap } from "../map.ts";
import type { MapRoom } from "./schema.ts";

const MOST_TYPES_NAMED = 8;

const count = (value: number): string => value.toLocaleString("en");

/** What became of a map in the new world that was made from it. */
export function summaryOf(rooms: MapRoom[], world: WorldMap): string {
  const claimable = `Rooms of the map that can be claimed: ${count(world.claimableRooms().length)} of ${count(rooms.length)}.`;
  const missing = leftOut(rooms, world);
  if (missing.length === 0) return claimable;
  const more = missing.length > MOST_TYPES_NAMED ? " and more" : "";
  return `${claimable} Left out: ${missing.slice(0, MOST_TYPES_NAMED).join(", ")}${more}.`;
}

function leftOut(rooms: MapRoom[], world: WorldMap): string[] {
  const listed = rooms.flatMap(({ objects }) => objects);
  // A spawn in the world is the new player's, and none of the map's.
  const kept = (type: string): number => (type === "spawn" ? 0 : world.database.objects.find({ type }).length);
  return [...Map.groupBy(listed, (object) => (object.type === "other" ? object.name : object.type))]
    .map(([type, { length }]) => ({ type, lost: length - kept(type) }))
    .filter(({ lost }) => lost > 0)
    .toSorted((a, b) => b.lost - a.lost)
    .map(({ type, lost }) => `${type} × ${count(lost)}`);
}
