// The operator's end of `qm console`.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { clearLine, createInterface, cursorTo, type Interface } from "node:readline";
import { styleText } from "node:util";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";
import type { LiveConsole } from "./console.ts";
import { spelledOut } from "./reads.ts";
import { statePath } from "./state.ts";

const HISTORY_LINES = 500;

type Print = (text: string, colour?: "red" | "dim") => void;

/** Prints a reply to stdout and a failure to stderr. Returns whether the line went well. */
export async function runLine(live: LiveConsole, line: string): Promise<boolean> {
  const { ok, text } = await live.ask(line);
  (ok ? console.log : console.error)(text);
  return ok;
}

/** Runs the lines of stdin until it ends. Returns false if a piped line failed, and throws if the login is refused. */
export async function converse(connection: Connection, live: LiveConsole): Promise<boolean> {
  const isTyped = process.stdin.isTTY && process.stdout.isTTY;
  const lines = isTyped ? prompt(connection, live) : createInterface({ input: process.stdin });
  const print: Print = isTyped ? printAbove(lines) : (text, colour) => (colour ? console.error : console.log)(text);
  live.feed
    .on("log", (text) => print(text, "dim"))
    .on("thrown", (text) => print(text, "red"))
    .on("lost", () => print("The connection is lost. Trying again ...", "red"))
    .on("hindered", (cause) => print(cause, "red"))
    .on("back", () => print("Connected again.", "dim"));
  const { refused } = live.feed;
  refused.addEventListener("abort", () => (lines.close(), process.stdin.destroy()));

  const run = async (line: string): Promise<boolean> => {
    const { ok, text } = await live.ask(spelledOut(line)).catch((error: unknown) => {
      if (error instanceof UserError) return { ok: false, text: error.message };
      throw error;
    });
    print(text, ok ? undefined : "red");
    return ok;
  };
  for await (const line of lines) {
    if (/^\s*(exit|quit)\s*$/i.test(line)) break;
    if (isTyped) lines.prompt();
    if (line.trim() === "") continue;
    if (isTyped) {
      remember(connection.printable(line));
      void run(line);
    } else if (!(await run(line))) return false;
  }
  lines.close();
  if (isTyped) console.log();
  refused.throwIfAborted();
  return true;
}

function prompt(connection: Connection, live: LiveConsole): Interface {
  let calls: string[] = [];
  // Asked of the running bot, which may be another version than this checkout. A silent one offers no completions.
  live.commandNames().then(
    (names) => (calls = names.map((name) => `debug.${name}(`)),
    () => undefined,
  );
  const lines = createInterface({
    input: process.stdin,
    output: process.stdout,
    prompt: `${connection.target.name}${connection.writable ? " (write)" : ""}> `,
    history: history(),
    historySize: HISTORY_LINES,
    completer(line: string) {
      const word = /[\w.]*$/.exec(line)?.[0] ?? "";
      return [calls.filter((call) => call.startsWith(word)), word];
    },
  });
  console.log("Try help, status or why spawn. Tab completes debug commands, and exit or Ctrl-D leaves.");
  lines.prompt();
  return lines;
}

/** Keeps what is being typed below the lines that arrive. */
function printAbove(lines: Interface): Print {
  let isOpen = true;
  lines.once("close", () => (isOpen = false));
  return (text, colour) => {
    cursorTo(process.stdout, 0);
    clearLine(process.stdout, 0);
    console.log(colour ? styleText(colour, text) : text);
    if (isOpen) lines.prompt(true);
  };
}

function history(): string[] {
  const path = statePath("console-history");
  return existsSync(path) ? readFileSync(path, "utf8").trimEnd().split("\n").slice(-HISTORY_LINES).toReversed() : [];
}

function remember(line: string): void {
  const path = statePath("console-history");
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${line}\n`, { mode: 0o600 });
}
