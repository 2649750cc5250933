import type { Command } from "commander";
import { integer } from "../cli/options.ts";
import type { Connection } from "./connection.ts";

export interface ServerOptions {
  server?: string;
  config?: string;
  timeout?: number;
  shard?: string;
}

/** Adds the options that choose a server. */
export function withServerOptions(command: Command): Command {
  return command
    .option(
      "--server <name>",
      "an entry of .screeps.yaml, or 'local' for a running 'qm server'; not needed if there is no other",
    )
    .option("--config <file>", "the credentials file (default: SCREEPS_CONFIG, or else the usual places)")
    .option("--timeout <seconds>", "how long each request may take (default: 30)", integer(1, 3600));
}

/** The same for a command that looks into the running world, of which the official servers have several. */
export function withShardOptions(command: Command): Command {
  return withServerOptions(command).option("--shard <name>", "on the official servers (default: the entry's shard)");
}

export async function connect({ server, config, timeout, shard }: ServerOptions, write = false): Promise<Connection> {
  const { onlyServer, resolveTarget } = await import("./target.ts");
  const { Connection } = await import("./connection.ts");
  const target = resolveTarget(server ?? onlyServer(config), config);
  if (target.warning) console.error(target.warning);
  return new Connection({ ...target, shard: shard ?? target.shard }, { write, timeoutSeconds: timeout });
}
