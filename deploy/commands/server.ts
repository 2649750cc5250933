import { resolve } from "node:path";
import type { Command } from "commander";
import { integer } from "../cli/options.ts";
import { statePath } from "../live/state.ts";
import type { Founding } from "../server/serve.ts";
import { addBot, withStartOptions } from "../server/start.ts";

interface Options extends Founding {
  dir: string;
  port: number;
  tickMs: number;
}

export function register(program: Command): void {
  const command = program
    .command("server")
    .description("run the real private server on loopback, offline, with the bot playing and a live page to watch")
    .option("--dir <folder>", "where the world is kept", statePath("world"))
    .option("--port <port>", "the port of the game's web API", integer(1, 65_535), 21_025)
    .option("--tick-ms <ms>", "the least duration of a tick", integer(1, 60_000), 200);
  withStartOptions(command)
    .option("--from <folder>", "run these built modules (default: a fresh build in a new world, else the code it had)")
    .option("--settings <file>", "play with this settings file")
    .option(
      "--bot <bot[@room]>",
      "add an opponent: quartermaster, tooangel, overmind, kasamibot, a bot of mods.json or a folder; may be repeated",
      addBot,
    )
    .option(
      "--watch-port <port>",
      "the port of the live page; 0 is any free one (default: 2 above --port)",
      integer(0, 65_535),
    )
    .action(async ({ dir, port, tickMs, ...founding }: Options) => {
      const { serve } = await import("../server/serve.ts");
      await serve({ folder: resolve(dir), port, tickMs }, founding);
    });
}
