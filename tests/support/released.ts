// What a released build saved and promised. `tests/released/record.ts` writes it, with that build.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT } from "../../deploy/cli/paths.ts";
import { BOT_ID } from "../../deploy/engine/stage.ts";
import type { Checkpoint } from "./scenario.ts";

export const FIXTURES = join(ROOT, "tests/fixtures/released");
export const RELEASES = readdirSync(FIXTURES);
export const MEMORY_KEY = `memory:${BOT_ID}`;

/** A world as the release left it. Its Memory lies beside it as plain text, where the Rust tests read it too. */
export function savedWorld(release: string, name: string): Checkpoint {
  const path = join(FIXTURES, release, name);
  const checkpoint = JSON.parse(gunzipSync(readFileSync(`${path}.world.json.gz`)).toString());
  checkpoint.env[MEMORY_KEY] = readFileSync(`${path}.memory.json`, "utf8");
  return checkpoint;
}

/** The first cell of each row of a generated reference page. */
function firstCells(page: string): string[] {
  return [...readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^\| `([^`]+)` \|/gm)].map(([, cell]) => cell);
}

function flagsOf(command: string[]): { flags: string[]; help: string } {
  const help = execFileSync(join(ROOT, "qm"), [...command, "--help"], { encoding: "utf8" });
  const options = [...help.matchAll(/^ {2}(-\S+)(?: (--\S+))?/gm)].flatMap(([, first, second]) => [first, second]);
  return { flags: options.filter(Boolean).map((flag) => flag.replace(",", "")), help };
}

/** Every name that users rely on. The Rust tests keep the reference pages equal to the code. */
export function publicNames(): Record<string, string[]> {
  const { help } = flagsOf([]);
  const commands = [...help.split("Commands:")[1].matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
  return {
    flags: commands.flatMap((name) => flagsOf([name]).flags.map((flag) => `qm ${name} ${flag}`)),
    commands: firstCells("debug.md").filter((cell) => cell.includes("(")),
    subjects: firstCells("debug.md").filter((cell) => !cell.includes("(")),
    settings: firstCells("settings.md"),
    stats: firstCells("stats.md"),
  };
}
