import type { Command } from "commander";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";
import type { SettingsFile } from "../settings/read.ts";

interface Options extends ServerOptions {
  file: string;
  exact?: boolean;
}

export function register(program: Command): void {
  const settings = program
    .command("settings")
    .description("keep the bot's settings, allies, avoided rooms and stock targets in a file");
  const verb = (name: string, description: string): Command =>
    settings.command(name).description(description).option("--file <file>", "the settings file", "quartermaster.yaml");

  withShardOptions(verb("pull", "write what the bot has to the file, whose comments stay")).action(
    async (options: Options) => {
      const { pull } = await import("../settings/sync.ts");
      await pull(await connect(options), options.file);
    },
  );
  withShardOptions(verb("diff", "show where the bot and the file differ, and exit with 1 if they do")).action(
    async (options: Options) => {
      const [file, { diff }] = [await read(options), await import("../settings/sync.ts")];
      if (await diff(await connect(options), file)) process.exitCode = 1;
    },
  );
  withShardOptions(verb("push", "put the file in force"))
    .option("--exact", "also drop what was chosen in the console and is not in the file")
    .action(async (options: Options) => {
      const [file, { push }] = [await read(options), await import("../settings/sync.ts")];
      await push(await connect(options, true), file, options.exact);
    });
  verb("check", "check the file and list what it says, with no server").action(async (options: Options) => {
    const [{ choices }, { describe }] = [await read(options), await import("../settings/choices.ts")];
    console.log(["The file is valid.", ...[...choices.values()].map(describe).toSorted()].join("\n"));
  });
  settings
    .command("schema")
    .description("print the JSON Schema of the file, for editors")
    .action(async () => void process.stdout.write((await import("../settings/schema.ts")).SCHEMA_TEXT));
}

async function read({ file }: Options): Promise<SettingsFile> {
  return (await import("../settings/read.ts")).readSettings(file);
}
