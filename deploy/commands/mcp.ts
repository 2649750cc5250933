import type { Command } from "commander";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

export function register(program: Command): void {
  withShardOptions(
    program
      .command("mcp")
      .description("offer status, stats, Memory, the console and recordings to an MCP client, over stdio"),
  )
    .option("--write", "allow console lines that could change something; each goes to the audit log")
    .action(async (options: ServerOptions & { write?: boolean }) => {
      const { serveMcp } = await import("../live/mcp.ts");
      await serveMcp(await connect(options, options.write), program.version() ?? "");
    });
}
