import { readdirSync, readFileSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { join } from "node:path";
import { Command } from "commander";
import { ReportedError, UserError } from "./errors.ts";
import { CACHE, ROOT } from "./paths.ts";

/** What each file in deploy/commands exports. It imports heavy modules inside its action, to keep `--help` quick. */
interface CommandFile {
  register(program: Command): void;
}

// Saves a third of the time that a short command takes.
enableCompileCache(join(CACHE, "compiled"));

const { description, version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const program = new Command("qm")
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text, write) => write(`qm: ${withRemedy(text)}\n`) });

/** Commander's complaint as one line, which points to the help unless it already suggests something. */
function withRemedy(complaint: string): string {
  const line = complaint
    .replace(/^error: /, "")
    .trim()
    .replaceAll("\n", " ");
  if (/Did you mean|Give /.test(line)) return line;
  const command = program.commands.find((known) => known.name() === program.args[0]);
  return `${line.replace(/\.$/, "")}. See 'qm ${command ? `${command.name()} ` : ""}--help'.`;
}

const commands = join(ROOT, "deploy/commands");
for (const name of readdirSync(commands).filter((file) => file.endsWith(".ts"))) {
  const file: CommandFile = await import(join(commands, name));
  file.register(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UserError) console.error(`qm: ${error.message}`);
  else if (!(error instanceof ReportedError)) console.error(error);
  process.exitCode = 1;
}
