import type { Command } from "commander";
import { integer } from "../cli/options.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";
import type { DeployRequest } from "../release/deploy.ts";

export function register(program: Command): void {
  const command = program
    .command("deploy")
    .description("save Memory and the live code, make a new build live, and switch back if it fails");
  withShardOptions(command)
    .option("--ticks <count>", "how long the new code must run well", integer(20, 10_000), 100)
    .option(
      "--tolerate <count>",
      "how many uncaught errors, and how many crashes that the bot survives, still pass",
      integer(0, 10_000),
      1,
    )
    .option("--from <folder>", "deploy these built modules instead of a fresh build")
    .option("--settings <file>", "put this settings file in force too")
    .action(async (options: ServerOptions & DeployRequest) => {
      const { deploy } = await import("../release/deploy.ts");
      await deploy(await connect(options, true), options);
    });
}
