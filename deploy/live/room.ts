import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";
import { isOfficial } from "./entry.ts";
import { shardOf } from "./game.ts";
import type { Target } from "./target.ts";

const terrainShape = z.object({ terrain: z.tuple([z.object({ terrain: z.string().regex(/^[0-3]{2500}$/) })]) });

/** The server answered, and has no such room. */
export class NoSuchRoom extends UserError {}

export async function readTerrain(connection: Connection, room: string): Promise<string> {
  const shard = shardOf(connection.target);
  try {
    return (await connection.read(terrainShape, (api) => api.game.roomTerrain(room, 1, shard))).terrain[0].terrain;
  } catch (error) {
    if (!(error instanceof UserError && error.message.includes("invalid room"))) throw error;
    throw new NoSuchRoom(`"${connection.target.name}" has no room ${room}. Check its name on the world map.`);
  }
}

/** The socket's channel for the objects of a room. */
export function roomChannel(target: Target, room: string): string {
  return `room:${isOfficial(new URL(target.url)) ? `${shardOf(target)}/` : ""}${room}`;
}

/** The rooms that an account owns, by shard. The library files those of a server without shards under a made-up name. */
export async function ownedRooms(connection: Connection, userId: string): Promise<Record<string, string[]>> {
  const shape = z.object({ shards: z.record(z.string(), z.array(z.string())) });
  return (await connection.read(shape, (api) => api.user.rooms(userId))).shards;
}
