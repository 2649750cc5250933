import { once } from "node:events";
import type { Command } from "commander";
import { integer } from "../cli/options.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

export function register(program: Command): void {
  withShardOptions(program.command("watch").description("serve a live page of the game to this machine's browser"))
    .option("--port <port>", "the page's port on 127.0.0.1; 0 is any free one", integer(0, 65_535), 21_080)
    .action(async (options: ServerOptions & { port: number }) => {
      const { serveWatch } = await import("../watch/http.ts");
      const connection = await connect(options);
      const watch = await serveWatch(connection, { port: options.port, flag: "--port" });
      const stop = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
      console.log(`Watch "${connection.target.name}" at ${watch.url} in a browser. Ctrl-C stops it.`);
      await once(AbortSignal.any([stop.signal, watch.refused]), "abort");
      watch.close();
      watch.refused.throwIfAborted();
    });
}
