import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";
import { isOfficial } from "./entry.ts";
import type { Target } from "./target.ts";

/** The shard to name in a request. Left out, the library would ask about shard0, where the colony may not be. */
export function shardOf({ name, url, shard, source }: Target): string {
  if (shard !== undefined) return shard;
  const address = new URL(url);
  // A private server has one world and ignores the name.
  if (!isOfficial(address)) return "shard0";
  if (address.pathname === "/season/") return "shardSeason";
  throw new UserError(
    `Server "${name}" in ${source} names no shard. Add one, such as "shard: shard3", or give --shard.`,
  );
}

export async function gameTime(connection: Connection): Promise<number> {
  const shard = shardOf(connection.target);
  const { time } = await connection.read(z.object({ time: z.number() }), (api) => api.game.time(shard));
  return time;
}
