import { z } from "zod";
import type { Connection } from "./connection.ts";
import { isMapping, type Mapping } from "./credentials-file.ts";
import { shardOf } from "./game.ts";

/** The value at a dotted path of Memory. Undefined if none is there, or raw memory is not JSON. */
export async function readMemoryValue(connection: Connection, path: string): Promise<unknown> {
  const shard = shardOf(connection.target);
  const shape = z.object({ data: z.unknown().optional() });
  const { data } = await connection.read(shape, (api) => api.user.memory.get(path, shard));
  return data === "Incorrect memory path" ? undefined : data;
}

/** The same for an object, by default all of Memory. */
export async function readMemory(connection: Connection, path: string = ""): Promise<Mapping | undefined> {
  const value = await readMemoryValue(connection, path);
  return isMapping(value) ? value : undefined;
}
