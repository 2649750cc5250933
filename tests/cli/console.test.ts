// The console, the status and the MCP server, against the real private server with the built bot.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { LiveConsole } from "../../deploy/live/console.ts";
import { readMemory } from "../../deploy/live/memory.ts";
import { isRead, spelledOut } from "../../deploy/live/reads.ts";
import { VIEWS } from "../../deploy/live/views.ts";
import { connectTo, eventually, startServer, writeBot } from "../support/local-server.ts";
import { freePort } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";
import { scenario } from "../support/scenario.ts";

const CHATTER = String.raw`beforeLoop(() => console.log("qm:00000000=<grüße> & \x1b[2J" + Game.time));`;

/** Python gives the command a terminal, and the engine needs Python anyway. */
const IN_TERMINAL = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])"];

test("only views and plain paths count as reads", () => {
  const reads = ["debug.status()", ` debug.Why("spawn", 'W7N3'); `, "Game.time", 'Memory.stats.rooms["W7N3"]'];
  const writes = [
    'debug.set("a", 1)',
    "debug.unknown()",
    "debug.status(Memory.a = 1)",
    'debug.status("" + (Memory.a = 1) + "")',
    'debug.status("\\", ", Memory.a = 1, ")")',
    "debug.status()\nMemory.a = 1",
    "Memory.a = 1",
    "Memory[Memory.a = 1]",
    "delete Memory.a",
    "Game.cpu.halt()",
    "Game.notify`a`",
  ];
  assert.deepEqual([...reads, ...writes].filter(isRead), reads);
});

test("a view may be typed as bare words, and nothing else is rewritten", () => {
  const calls = ["debug.help()", "debug.help()", "debug.help()", 'debug.why("spawn", "W7N3")'];
  assert.deepEqual(["help", " ? ", "Help()", "why spawn  W7N3"].map(spelledOut), calls);
  const others = ["help = 1", "preset pilot", "status; Memory.a = 1", 'why "); Memory.a = 1', "Game.time"];
  assert.deepEqual(others.map(spelledOut), others);
});

scenario("each view is a command of the bot, and writes nothing", async (world) => {
  world.found("W7N3");
  await world.run(30);
  const writes = (call: string) => world.bot.console(`RawMemory.get() !== (debug.${call}, RawMemory.get())`);
  for (const view of VIEWS) {
    for (const args of ["", '"W7N3"', '"spawn", "W7N3"', '"pilot"'])
      assert.equal(await writes(`${view}(${args})`), "false", view);
  }
  const commands = world.bot.evaluate<string[]>("Object.keys(debug)");
  assert.deepEqual(
    VIEWS.filter((view) => !commands.includes(view)),
    [],
  );
  assert.equal(await writes('preset("pilot")'), "true");
});

scenario("the size of Memory in the stats is current from the start", async (world) => {
  world.found("W7N3");
  await world.run(25);
  assert.ok(Number(await world.bot.console("Memory.stats.governor.memory.bytes")) > 1000);
});

test("on the real server", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  const server = await startServer(sandbox, port, ["--from", writeBot(sandbox, "bot", CHATTER)]);
  const connection = connectTo(sandbox, port);
  const { password } = connection.target.login as { password: string };
  const evaluate = (line: string, ...flags: string[]) =>
    sandbox.qm(["console", "--server", "local", "--eval", line, ...flags]);
  await eventually("there are stats", () => readMemory(connection, "stats"));

  await context.test("qm status shows the empire", async () => {
    const { status, stdout } = await sandbox.qm(["status"]);
    assert.match(
      stdout,
      /^local at tick \d+, running branch "default"\n\nCPU +[\d.]+ of 20 [^]*\nW7N3 +1 \(\d+%\) +\d+\/300/,
    );
    assert.equal(status, 0);
    assert.doesNotMatch(stdout, /posture|tier|lease/i);
    const config = sandbox.write("others.yaml", "servers:\n  main:\n    host: 127.0.0.1\n    token: unused");
    assertRefused(await sandbox.qm(["status", "--config", config]), /Say which server is meant.*main, local/);
  });

  await context.test("a read gets its reply alone, and anything else needs --write and is logged", async () => {
    assert.deepEqual(await evaluate("Game.cpu.limit"), { status: 0, stdout: "20\n", stderr: "" });
    assertRefused(await evaluate('debug.preset("pilot")'), /needs --write/);
    assertRefused(await evaluate(`"${"x".repeat(1000)}"`, "--write"), /\d+ characters too long/);
    assertRefused(await evaluate(" "), /--eval is empty/);
    assert.match((await evaluate("help")).stdout, /why\(subject, room\?\)/);
    assert.deepEqual(sandbox.audit(), []);

    const echo = await evaluate(`({ text: "<b>&amp; 🐝", secret: "${password}" })`, "--write");
    assert.equal(echo.stdout, '{"text":"<b>&amp; 🐝","secret":"[hidden]"}\n');
    const [sending, done] = sandbox.audit();
    assert.deepEqual([sending.outcome, done.outcome], ["sending", "done"]);
    assert.match(done.line, /secret: "\[hidden]"/);
  });

  await context.test("a line that throws or is refused fails", async () => {
    const [thrown, refused] = await Promise.all([evaluate("1 +", "--write"), evaluate('debug.get("<nothing>")')]);
    assert.deepEqual([thrown.status, thrown.stdout, refused.status, refused.stdout], [1, "", 1, ""]);
    assert.match(thrown.stderr, /^SyntaxError/);
    assert.match(refused.stderr, /^Refused: .*<nothing>/);
  });

  await context.test("a refused call fails wherever it stands in the line", async () => {
    const lines = [
      'debug.set("nothing", 1); debug.status()',
      'Game.time, debug.set("nothing", 1)',
      '[debug.get("nothing")].length',
      'debug.set("governor.pixels", global)',
    ];
    const outcomes = await Promise.all(lines.map((line) => evaluate(line, "--write")));
    assert.deepEqual(
      outcomes.map(({ status, stderr }) => [status, stderr.slice(0, 8)]),
      lines.map(() => [1, "Refused:"]),
    );
    assert.equal((await evaluate('"Refused: only text"', "--write")).status, 0);
  });

  await context.test("piped lines run in order, with the log on stderr", async () => {
    const { child, ended } = sandbox.start(["console", "--server", "local"]);
    child.stdin.end("Game.gcl.level\r\n\r\nGame.cpu.limit\r\nexit\r\nGame.time\r\n");
    const { status, stdout, stderr } = await ended;
    assert.deepEqual([status, stdout], [0, "1\n20\n"]);
    assert.match(stderr, /^qm:00000000=<grüße> & \uFFFD\[2J\d+$/m);
  });

  await context.test("a terminal completes commands and keeps a history", async () => {
    const { command, args, ...place } = sandbox.command(["console", "--server", "local"], { TERM: "xterm" });
    const { child, outcome, ended } = sandbox.launch({
      command: "python3",
      args: [...IN_TERMINAL, command, ...args],
      ...place,
    });
    const type = async (keys: string, shown: RegExp) => {
      outcome.stdout = "";
      child.stdin.write(keys);
      await eventually(`${shown} shows`, () => shown.test(outcome.stdout));
    };
    await type("", /local> /);
    await type("Game.cpu.limit\r", /20\r\n/);
    await type("help\r", /why\(subject/);
    await type("debug.gover", /debug\.gover/);
    await type("\t", /nor\(/);
    await type(")\r", /posture/i);
    child.stdin.write("\x04");
    await ended;
    const history = readFileSync(sandbox.path(".local/state/quartermaster/console-history"), "utf8");
    assert.equal(history, "Game.cpu.limit\nhelp\ndebug.governor()\n");
  });

  await context.test("the SDK's MCP client reads, and is refused a write without the flag", async () => {
    const open = async (...flags: string[]) => {
      const client = new Client({ name: "test", version: "1" });
      await client.connect(new StdioClientTransport(sandbox.command(["mcp", "--server", "local", ...flags])));
      context.after(() => client.close());
      const call = async (name: string, input = {}) => {
        const { content, isError } = await client.callTool({ name, arguments: input });
        return `${isError ? "failed: " : ""}${(content as { text: string }[])[0].text}`;
      };
      return { client, call };
    };
    const { client, call } = await open();
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["status", "stats", "memory", "console", "log", "record", "replay"],
    );
    assert.match(await call("status"), /^local at tick/);
    assert.equal(await call("stats", { prefix: "cpu.limit" }), "cpu.limit 20");
    assert.match(await call("console", { line: "Memory.note = 1" }), /^failed: .*needs --write/);
    assert.match(await call("memory", { path: "note" }), /^failed: Memory has nothing/);
    assert.equal(await call("console", { line: "Game.cpu.limit" }), "20");
    assert.match(await call("log"), /<grüße>/);

    assert.match(await call("record", { what: "now" }), /^failed: .*needs --write/);
    assert.match(await call("record", { what: "lastFault" }), /^failed: There is no recording in segments 80-89/);
    const writer = await open("--write");
    const [, file] = /Saved as (.*) \(/.exec(await writer.call("record", { what: "now", ticks: 5 })) ?? [];
    assert.match(await call("replay", { file, eval: ["debug.status()"] }), /Every intent is the same.*Tick \d+/s);

    assert.equal(await writer.call("console", { line: "Memory.note = 1" }), "1");
    assert.equal(sandbox.audit().at(-1)?.line, "Memory.note = 1");
    await eventually("the note is in Memory", async () => (await call("memory", { path: "note" })) === "1");
  });

  await context.test("requests at once each get their own reply, also across a restart", async (inner) => {
    const [one, other] = [await LiveConsole.open(connection), await LiveConsole.open(connectTo(sandbox, port))];
    inner.after(() => [one, other].forEach((live) => live.close()));
    const askAll = () => Promise.all([one.ask("Game.cpu.limit"), one.ask("Game.gcl.level"), other.ask("Game.nothing")]);
    const expected = ["20", "1", "undefined"].map((text) => ({ ok: true, text }));
    assert.deepEqual(await askAll(), expected);

    server.child.kill("SIGINT");
    await server.ended;
    assert.equal(one.feed.isUp, false);
    const [replies] = await Promise.all([askAll(), startServer(sandbox, port)]);
    assert.deepEqual(replies, expected);
  });
});
