import type { Command } from "commander";
import { integer } from "../cli/options.ts";
import type { ReplayOptions } from "../replay/index.ts";

export function register(program: Command): void {
  program
    .command("replay")
    .description("play a recording again with no server, and check that every intent is the same")
    .argument("<file>", "what 'qm record' wrote")
    .option("--build <which>", "'current' for the working tree, or a folder that 'qm build' wrote (default: recorded)")
    .option("--native", "run the working tree as a native program, for a debugger or a profiler")
    .option(
      "--eval <line>",
      `ask the bot, as in 'debug.why("spawn")'; may be repeated`,
      (line, earlier: string[] = []) => [...earlier, line],
    )
    .option(
      "--tick <tick>",
      "stop after this tick, and ask there (default: the last that ended well)",
      integer(0, 2 ** 32),
    )
    .option("--verbose", "list the bot's log lines and intents")
    .action(async (file: string, options: ReplayOptions) => {
      const { replay } = await import("../replay/index.ts");
      const { ok, text } = await replay(file, options);
      console.log(text);
      if (!ok) process.exitCode = 1;
    });
}
