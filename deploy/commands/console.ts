import type { Command } from "commander";
import { UserError } from "../cli/errors.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

interface Options extends ServerOptions {
  eval?: string;
  write?: boolean;
}

export function register(program: Command): void {
  withShardOptions(program.command("console").description("follow the bot's log and type into the game's console"))
    .option("--eval <line>", "run this line, print its reply and end")
    .option("--write", "allow lines that could change something; each goes to the audit log")
    .action(openConsole);
}

async function openConsole(options: Options): Promise<void> {
  const { checkLine, LiveConsole } = await import("../live/console.ts");
  const { converse, runLine } = await import("../live/terminal.ts");
  if (options.eval?.trim() === "") throw new UserError("--eval is empty. Give it a line such as 'debug.status()'.");
  const { spelledOut } = await import("../live/reads.ts");
  const line = options.eval === undefined ? undefined : spelledOut(options.eval);
  const connection = await connect(options, options.write);
  if (line !== undefined) checkLine(connection, line);
  const live = await LiveConsole.open(connection);
  try {
    const ok = await (line === undefined ? converse(connection, live) : runLine(live, line));
    if (!ok) process.exitCode = 1;
  } finally {
    live.close();
  }
}
