import { resolve } from "node:path";
import type { Command } from "commander";
import { integer } from "../cli/options.ts";
import { statePath } from "../live/state.ts";
import type { Founding } from "../server/serve.ts";
import { withStartOptions } from "../server/start.ts";

interface Options extends Founding {
  dir: string;
  port: number;
  tickMs: number;
}

export function register(program: Command): void {
  const command = program
    .command("server")
    .description("run the real private server on loopback, offline, with a player, the bot and a spawn")
    .option("--dir <folder>", "where the world is kept", statePath("world"))
    .option("--port <port>", "the port of the game's web API", integer(1, 65_535), 21_025)
    .option("--tick-ms <ms>", "the least duration of a tick", integer(1, 60_000), 200);
  withStartOptions(command)
    .option("--from <folder>", "found a new world with these built modules instead of a fresh build")
    .action(async ({ dir, port, tickMs, ...founding }: Options) => {
      const { serve } = await import("../server/serve.ts");
      await serve({ folder: resolve(dir), port, tickMs }, founding);
    });
}
