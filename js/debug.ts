/** The console's `debug` global. Each command lies with its feature, in a `commands.rs`. */

import { commandNames, runCommand } from "./loader.ts";
import { isRefusal } from "./refusal.ts";

/** `qm console` empties `qmNo` before a line, and fails the line if a refusal is there afterwards. */
declare const global: { debug?: unknown; qmNo?: string };

/** Far more than a console line can hold, and little enough to refuse quickly. */
const ARGUMENTS_LIMIT = 10_000;

/** JSON would turn these into null, which some commands take to mean "unset". */
function spellOut(_key: string, value: unknown): unknown {
  const lost = ["function", "symbol", "undefined"].includes(typeof value);
  return lost || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
}

/** A game object stands for its name or its id, and a position for its text. */
function identify(arg: unknown): unknown {
  if (arg instanceof Room || arg instanceof Creep) return arg.name;
  if (arg instanceof RoomPosition) return `${arg.roomName}:${arg.x},${arg.y}`;
  return arg instanceof RoomObject && "id" in arg ? arg.id : arg;
}

function call(name: string, args: unknown[]): string {
  while (args.length > 0 && args.at(-1) === undefined) args.pop();
  let text: string;
  try {
    text = JSON.stringify(args.map(identify), spellOut);
  } catch {
    return "Refused: arguments must be plain values: text, numbers, true, false or null.";
  }
  return text.length > ARGUMENTS_LIMIT
    ? `Refused: arguments are limited to ${ARGUMENTS_LIMIT} characters.`
    : runCommand(name, text);
}

/** The game's console shows a command's result as HTML, and a reply may quote other players' text. */
function asText(reply: string): string {
  return reply.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function command(name: string): (...args: unknown[]) => string {
  return (...args) => {
    const reply = call(name, args);
    if (isRefusal(reply)) global.qmNo ||= reply;
    return asText(reply);
  };
}

/** A proxy, so that a misspelt command gets the bot's own reply, and `debug` exists before the wasm has loaded. */
export function installDebug(): void {
  global.debug = new Proxy(
    {},
    {
      get: (_, name) => {
        if (typeof name === "symbol") return undefined;
        return command(name === "toString" || name === "valueOf" ? "help" : name);
      },
      ownKeys: () => commandNames() ?? [],
      getOwnPropertyDescriptor: (_, name) => ({ configurable: true, enumerable: true, value: command(String(name)) }),
    },
  );
}
