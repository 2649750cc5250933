import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import { isOfficial } from "../live/entry.ts";
import { shardOf } from "../live/game.ts";
import { ownedRooms } from "../live/room.ts";

const accountShape = z.object({ _id: z.string(), cpuShard: z.record(z.string(), z.number()).nullish() });

/** Throws unless the account's code runs on the chosen shard. Returns the other shards on which it runs. */
export async function checkShards(connection: Connection): Promise<string[]> {
  const { name, url } = connection.target;
  const chosen = shardOf(connection.target);
  await checkWorld(connection);
  const { _id: id, cpuShard } = await connection.read(accountShape, (api) => api.auth.me());
  const shards = await ownedRooms(connection, id);
  if (!isOfficial(new URL(url)) && Object.keys(shards).length <= 1) return [];
  const running = Object.keys(shards).filter((shard) => shards[shard].length > 0 && cpuShard?.[shard] !== 0);
  if (running.includes(chosen)) return running.filter((shard) => shard !== chosen);
  const lacking = shards[chosen]?.length ? "CPU" : "room";
  const remedy = running.length > 0 ? `Give --shard ${running.join(" or ")}` : "Use 'qm upload --activate'";
  throw new UserError(
    `You have no ${lacking} on ${chosen} of "${name}", so no code runs there that could be watched. ${connection.printable(remedy)}.`,
  );
}

async function checkWorld(connection: Connection): Promise<void> {
  const { status } = await connection.read(z.object({ status: z.string() }), (api) => api.user.worldStatus());
  if (status !== "empty") return;
  throw new UserError(
    `You have nothing in the world of "${connection.target.name}", so no code runs that could be watched. Use 'qm upload --activate', then place a spawn.`,
  );
}
