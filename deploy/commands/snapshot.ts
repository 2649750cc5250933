import { resolve } from "node:path";
import type { Command } from "commander";
import { roomName } from "../cli/options.ts";
import { checkOutput } from "../cli/output.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

export function register(program: Command): void {
  const command = program
    .command("snapshot")
    .description("download a colony and Memory for 'qm demo --snapshot'; it borrows segments 70-79")
    .argument("<room>", "one of the bot's colonies", roomName);
  withShardOptions(command).option("--out <file>", "the snapshot (default: ROOM-TICK.json)").action(snapshot);
}

async function snapshot(room: string, options: ServerOptions & { out?: string }): Promise<void> {
  checkOutput(options.out ?? `${room}.json`);
  const { LiveConsole } = await import("../live/console.ts");
  const { channelOf, download } = await import("../snapshot/download.ts");
  const { writeSnapshot } = await import("../snapshot/file.ts");
  const { parseSnapshot } = await import("../snapshot/schema.ts");
  const { borrowSegments } = await import("../snapshot/segments.ts");

  const connection = await connect(options, true);
  const live = await LiveConsole.open(connection);
  const fetchAll = () =>
    download(channelOf(connection, live), room, ({ number, count }) => {
      if (count > 1) console.error(`Chunk ${number} of ${count}`);
    });
  const data = await borrowSegments(connection, fetchAll).finally(() => live.close());

  const { tick, objects } = parseSnapshot(data, "What the bot sent");
  const out = resolve(options.out ?? `${room}-${tick}.json`);
  const size = Math.ceil(writeSnapshot(out, data) / 1024).toLocaleString("en");
  console.log(`${room} at tick ${tick.toLocaleString("en")}, with ${objects.length} objects: ${out} (${size} KiB)`);
}
