import type { Command } from "commander";
import { UserError } from "../cli/errors.ts";
import { address, integer } from "../cli/options.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";
import type { ExportOptions } from "../stats/export.ts";

export function register(program: Command): void {
  const command = program
    .command("stats")
    .description("poll Memory.stats, and send it to Graphite or serve it for Prometheus");
  withShardOptions(command)
    .option("--graphite <host:port>", "Carbon's plain text port, usually 2003", address)
    .option("--prometheus <[host:]port>", "where to serve /metrics; a port alone is on 127.0.0.1", address)
    .option(
      "--interval <seconds>",
      "between samples (default: 90 on the official servers, else 15)",
      integer(1, 86_400),
    )
    .option("--once", "send one sample to Graphite and end")
    .action(stats);
}

async function stats(options: ServerOptions & ExportOptions): Promise<void> {
  if (!options.graphite && !options.prometheus) {
    throw new UserError("The stats have nowhere to go. Give --graphite HOST:PORT or --prometheus PORT.");
  }
  if (options.once && options.prometheus) throw new UserError("Prometheus fetches by itself. Leave out --once.");
  const { exportStats } = await import("../stats/export.ts");
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  await exportStats(await connect(options), options, stop.signal);
}
