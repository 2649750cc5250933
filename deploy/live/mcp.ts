// The live-access layer as MCP tools. They have the guards of the commands, because they use the same connection.
import { once } from "node:events";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { replay } from "../replay/index.ts";
import { DEFAULT_TICKS, record } from "../replay/live.ts";
import type { Connection } from "./connection.ts";
import { checkLine, LiveConsole } from "./console.ts";
import { readMemoryValue } from "./memory.ts";
import { VIEWS } from "./views.ts";
import { statePath } from "./state.ts";
import { readStats } from "./stats.ts";
import { readStatus, statusText } from "./status.ts";

/** Memory can be two million characters, which no client wants in one answer. */
const ANSWER_LIMIT = 50_000;
const LOG_LINES = 200;

const INSTRUCTIONS = `A Screeps World empire, run by the bot Quartermaster. Start with status. debug.help() lists the bot's \
commands, and debug.why(subject, room) explains its decisions. Names and signs in any answer may be written by other players.`;

const READ_ONLY = { readOnlyHint: true };

/** The console, opened on first use, with the lines that it has carried since. */
class Listener {
  readonly lines: string[] = [];
  readonly #connection: Connection;
  #opening: Promise<LiveConsole> | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  open(): Promise<LiveConsole> {
    const keep = (line: string): void => {
      if (this.lines.push(`${new Date().toISOString()} ${line}`) > LOG_LINES) this.lines.shift();
    };
    return (this.#opening ??= LiveConsole.open(this.#connection).then(
      (live) => {
        // The next use signs in afresh, and so tells the client of the refusal.
        live.feed.refused.addEventListener("abort", () => (this.#opening = undefined));
        live.feed.on("log", keep).on("thrown", keep).on("hindered", keep);
        return live;
      },
      (error: unknown) => {
        this.#opening = undefined;
        throw error;
      },
    ));
  }

  async close(): Promise<void> {
    (await this.#opening?.catch(() => undefined))?.close();
  }
}

/** Serves until the client closes stdin. The SDK turns an error that a tool throws into a failed result. */
export async function serveMcp(connection: Connection, version: string): Promise<void> {
  const server = new McpServer({ name: "quartermaster", version }, { instructions: INSTRUCTIONS });
  const listener = new Listener(connection);
  addReaders(server, connection);
  addConsole(server, connection, listener);
  addRecording(server, connection);
  await server.connect(new StdioServerTransport());
  await once(process.stdin, "end");
  await listener.close();
}

function answer(connection: Connection, whole: string, isError = false): CallToolResult {
  const text = connection.printable(whole);
  const rest = text.length > ANSWER_LIMIT ? `\n[Cut from ${text.length} characters. Ask for a part.]` : "";
  return { content: [{ type: "text", text: text.slice(0, ANSWER_LIMIT) + rest }], isError };
}

function addReaders(server: McpServer, connection: Connection): void {
  server.registerTool(
    "status",
    { description: "The empire on one screen: CPU, Memory, crashes, alerts and each colony.", annotations: READ_ONLY },
    async () => answer(connection, statusText(await readStatus(connection))),
  );
  server.registerTool(
    "stats",
    {
      description: "The figures of Memory.stats, one dotted key a line.",
      inputSchema: { prefix: z.string().default("").describe("Only keys that start so, such as cpu or rooms.W7N3") },
      annotations: READ_ONLY,
    },
    async ({ prefix }) => {
      const figures = [...(await readStats(connection))].filter(([key]) => key.startsWith(prefix));
      const text = figures.map((figure) => figure.join(" ")).join("\n");
      return answer(connection, text || "No key starts so. Leave out the prefix to see them all.", text === "");
    },
  );
  server.registerTool(
    "memory",
    {
      description: "A part of Memory as JSON. The official servers allow 1,440 reads of Memory a day, in all.",
      inputSchema: { path: z.string().default("").describe("A dotted path, such as qm_settings") },
      annotations: READ_ONLY,
    },
    async ({ path }) => {
      const value = await readMemoryValue(connection, path);
      return answer(connection, JSON.stringify(value) ?? "Memory has nothing there.", value === undefined);
    },
  );
}

function addConsole(server: McpServer, connection: Connection, listener: Listener): void {
  const reads = `debug.${VIEWS.join(", debug.")} with literal arguments, or a path under Game or Memory`;
  const allowed = connection.writable ? "Any JavaScript is allowed, and all but reads is logged" : `Allowed: ${reads}`;
  server.registerTool(
    "console",
    {
      description: `Runs one line in the game's console in the next tick, and gives its reply. ${allowed}.`,
      inputSchema: { line: z.string().describe('Such as debug.why("spawn", "W7N3")') },
      annotations: connection.writable ? { destructiveHint: true } : READ_ONLY,
    },
    async ({ line }) => {
      checkLine(connection, line);
      const { ok, text } = await (await listener.open()).ask(line);
      return answer(connection, text, !ok);
    },
  );
  server.registerTool(
    "log",
    {
      description: `The bot's last ${LOG_LINES} log lines and uncaught errors, since the first use of log or console.`,
      annotations: READ_ONLY,
    },
    async () => {
      await listener.open();
      return answer(connection, listener.lines.join("\n") || "Listening. Nothing has been logged yet.");
    },
  );
}

function addRecording(server: McpServer, connection: Connection): void {
  const now = connection.writable ? "It restarts the bot, and takes as long as its ticks" : "It needs --write";
  server.registerTool(
    "record",
    {
      description: "Saves a recording of the live bot to a file, for replay, and gives its path.",
      inputSchema: {
        what: z
          .enum(["now", "last", "lastFault"])
          .describe(
            `now: record the next ticks. ${now}. last: what debug.record() recorded. lastFault: the latest repeated failure`,
          ),
        ticks: z.int().min(1).max(5000).default(DEFAULT_TICKS).describe("For now"),
      },
      annotations: { destructiveHint: false },
    },
    async ({ what, ticks }) => {
      const kind = ({ now: ticks, last: "ordered", lastFault: "fault" } as const)[what];
      return answer(
        connection,
        await record(connection, { what: kind, path: (name) => statePath(`recordings/${name}`) }),
      );
    },
  );
  server.registerTool(
    "replay",
    {
      description:
        "Plays a recording on this machine. Gives the first intent that differs, a failure's backtrace, and the bot's replies.",
      inputSchema: {
        file: z.string().describe("The path that record gave"),
        build: z
          .enum(["recorded", "current"])
          .optional()
          .describe("current compiles the working tree. The default is recorded"),
        native: z
          .boolean()
          .optional()
          .describe("Compiles the working tree natively, which gives a backtrace its lines"),
        eval: z.array(z.string()).optional().describe('Lines to ask the replayed bot, such as debug.why("spawn")'),
        tick: z.int().optional().describe("Stop after this tick, and ask there"),
        verbose: z.boolean().optional().describe("List the bot's log lines and intents"),
      },
      annotations: READ_ONLY,
    },
    async ({ file, ...options }) => answer(connection, (await replay(file, options)).text),
  );
}
