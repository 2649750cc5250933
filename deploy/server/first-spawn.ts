import { UserError } from "../cli/errors.ts";
import { readMap } from "../engine/map-file/read.ts";
import type { MapRoom } from "../engine/map-file/schema.ts";
import { summaryOf } from "../engine/map-file/summary.ts";
import { newWorld } from "../engine/map-file/world.ts";
import { Stage } from "../engine/stage.ts";
import { chooseStartRoom, chooseStartTile } from "../engine/start-room.ts";
import type { Tile } from "../engine/types.ts";
import { DEFAULT_CPU, DEFAULT_ROOM, DEFAULT_TILE, type Start } from "./start.ts";

export interface Founded {
  stage: Stage;
  /** With all that was left open decided. */
  start: Start & { at: Tile };
  /** What the map file held, if there was one. */
  rooms: MapRoom[] | undefined;
}

/** A new world with a first spawn. Throws if the map is bad, or if the game would refuse the room or the tile. */
export function placeSpawn({ map, cpu = DEFAULT_CPU, ...asked }: Partial<Start>): Founded {
  const rooms = map === undefined ? undefined : readMap(map);
  if (rooms && asked.at && !asked.room) throw new UserError("--at is a tile of one room. With --map, give --room too.");
  const stage = new Stage(newWorld(rooms));
  const room = asked.room ?? (rooms ? chooseStartRoom(stage) : DEFAULT_ROOM);
  stage.checkClaimable(room);
  const stockTile = room === DEFAULT_ROOM ? DEFAULT_TILE : undefined;
  const { x, y } = stage.found(room, { at: asked.at ?? (rooms ? chooseStartTile(stage, room) : stockTile) });
  return { stage, start: { map, room, at: { x, y }, cpu }, rooms };
}

/** Tells what became of a map file and where play starts, since the player may have chosen neither room nor tile. */
export function announceMap({ stage, start: { room, at }, rooms }: Founded): void {
  if (rooms) console.error(`${summaryOf(rooms, stage)} The first spawn is in ${room} at ${at.x},${at.y}.`);
}
