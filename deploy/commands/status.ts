import type { Command } from "commander";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

export function register(program: Command): void {
  withShardOptions(
    program.command("status").description("show the empire on one screen; exits with 2 if the bot has stopped"),
  )
    .option("--json", "print every figure as JSON")
    .action(async (options: ServerOptions & { json?: boolean }) => {
      const { readStatus, statusText } = await import("../live/status.ts");
      const status = await readStatus(await connect(options));
      const json = JSON.stringify({ ...status, stats: Object.fromEntries(status.stats) }, null, 2);
      console.log(options.json ? json : statusText(status));
      if (status.isSilent) process.exitCode = 2;
    });
}
