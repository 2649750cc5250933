import type { Command } from "commander";
import { UserError } from "../cli/errors.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

export function register(program: Command): void {
  const command = program
    .command("rollback")
    .description("go back to the code that ran before the last deploy; each use goes one deploy further back");
  withShardOptions(command)
    .option("--memory", "put all of Memory back as it was then, and not only what the old code cannot read")
    .action(async ({ memory = false, ...options }: ServerOptions & { memory?: boolean }) => {
      const { lastBackup } = await import("../release/backups.ts");
      const { rollBack } = await import("../release/rollback.ts");
      const connection = await connect(options, true);
      const backup = await lastBackup(connection);
      if (memory && !backup.memory) throw new UserError(`${backup.folder} holds no Memory. Leave out --memory.`);
      await rollBack(connection, backup, memory ? "whole" : "unreadable");
    });
}
