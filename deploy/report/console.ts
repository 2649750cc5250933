import type { Message } from "../engine/player.ts";
import type { ConsoleLine, Report } from "./data.ts";

/** For logs and errors each, so that chatter cannot crowd out an error. */
const MOST_LINES = 2000;
const LONGEST_LINE = 2000;

/** Logs and errors in the order of their ticks, with repeats folded into one line. */
export function consoleLines(logs: Message[], errors: Message[]): Report["console"] {
  // The engine escapes errors for the game's HTML console, and the report shows plain text.
  const thrown = errors.map(({ time, text }) => ({ time, text: text.replaceAll("&lt;", "<") }));
  const groups = [fold(logs, false), fold(thrown, true)];
  return {
    lines: groups.flatMap((lines) => lines.slice(0, MOST_LINES)).toSorted((a, b) => a.tick - b.tick),
    omitted: groups.flatMap((lines) => lines.slice(MOST_LINES)).reduce((sum, { count }) => sum + count, 0),
  };
}

function fold(messages: Message[], error: boolean): ConsoleLine[] {
  const lines: ConsoleLine[] = [];
  for (const message of messages) {
    const text = message.text.length > LONGEST_LINE ? `${message.text.slice(0, LONGEST_LINE)}…` : message.text;
    const last = lines.at(-1);
    if (last?.text === text) last.count++;
    else lines.push({ tick: message.time, text, error, count: 1 });
  }
  return lines;
}
