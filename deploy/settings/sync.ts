// Push, pull and diff. Neither side loses a choice without a line that says so, and a copy to go back to.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkOutput } from "../cli/output.ts";
import type { Connection } from "../live/connection.ts";
import { LiveConsole } from "../live/console.ts";
import { statePath } from "../live/state.ts";
import { choicesInForce, deliver, inboxOf, lastPushed } from "./bot.ts";
import { type Choices, describe, differences, isSame, linesOf, withPreset } from "./choices.ts";
import { parseSettings, readText, type SettingsFile } from "./read.ts";
import { freshText, rewritten } from "./rewrite.ts";
import { SCHEMA_NAME, SCHEMA_TEXT } from "./schema.ts";

async function withConsole<T>(connection: Connection, work: (live: LiveConsole) => Promise<T>): Promise<T> {
  const live = await LiveConsole.open(connection);
  return work(live).finally(() => live.close());
}

function keepCopy(text: string, of: string): string {
  const path = statePath(`settings/${new Date().toISOString().replaceAll(":", "-")}-${of}.yaml`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Returns whether they differ. */
export async function diff(connection: Connection, { path, choices }: SettingsFile): Promise<boolean> {
  const lines = linesOf(differences(await withConsole(connection, choicesInForce), withPreset(choices)));
  const server = `"${connection.target.name}"`;
  if (lines.length === 0) console.log(`${path} and the bot on ${server} agree.`);
  else console.log([`A line with - holds on ${server}, and one with + is in ${path}.`, ...lines].join("\n"));
  return lines.length > 0;
}

/** What was chosen in the console, and the file says nothing of, stays unless `isExact`. */
export async function push(connection: Connection, { path, choices }: SettingsFile, isExact = false): Promise<void> {
  await withConsole(connection, async (live) => {
    const [inForce, pushed] = [await choicesInForce(live), await lastPushed(connection)];
    const isConsoles = (subject: string): boolean =>
      !choices.has(subject) && !isSame(inForce.get(subject), withPreset(pushed).get(subject));
    const kept: Choices = new Map([...inForce].filter(([subject]) => !isExact && isConsoles(subject)));
    const wanted = withPreset(new Map([...kept, ...choices]));
    const changes = differences(inForce, wanted);
    const copy = changes.some(({ from }) => from) ? keepCopy(freshText(inForce), "bot") : undefined;
    if (changes.length + differences(pushed, choices).length > 0)
      await deliver(connection, live, inboxOf(wanted, choices));
    console.log(
      [
        `${path} is in force on "${connection.target.name}"${changes.length > 0 ? ":" : " already."}`,
        ...linesOf(changes),
      ].join("\n"),
    );
    if (copy) console.log(`The settings from before are saved in ${copy}.`);
    if (kept.size === 0) return;
    console.log(
      "These were chosen in the console, and stay. 'qm settings pull' adds them to the file, and 'qm settings push --exact' drops them.",
    );
    for (const choice of kept.values()) console.log(`  ${describe(choice)}`);
  });
}

export async function pull(connection: Connection, path: string): Promise<void> {
  checkOutput(path, "--file");
  const before = existsSync(path) ? readText(path) : undefined;
  const file = before === undefined ? undefined : parseSettings(path, before);
  const inForce = await withConsole(connection, choicesInForce);
  if (before === undefined || !file) return create(path, inForce);
  const changes = differences(withPreset(file.choices), inForce);
  if (changes.length === 0) return console.log(`${path} is up to date.`);
  const [copy, text] = [keepCopy(before, "file"), rewritten(file, inForce)];
  writeFileSync(path, (text ?? freshText(inForce)).replaceAll("\n", before.includes("\r\n") ? "\r\n" : "\n"));
  console.log([`${path} now holds what the bot has:`, ...linesOf(changes)].join("\n"));
  if (text === undefined)
    console.log(
      "It is written anew, without its comments, since it stated a value that changed for several places at once.",
    );
  console.log(`The file from before is saved in ${copy}.`);
}

function create(path: string, choices: Choices): void {
  const schema = join(dirname(path), SCHEMA_NAME);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, freshText(choices));
  if (!existsSync(schema)) writeFileSync(schema, SCHEMA_TEXT);
  console.log(`Wrote ${path}. Editors check it against ${schema}.`);
}
