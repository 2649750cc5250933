// `qm stats` and `qm status` against a mock of the game, which can fail on cue.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test, type TestContext } from "node:test";
import { intervalSeconds } from "../../deploy/stats/export.ts";
import { BUFFERED_POINTS, Graphite } from "../../deploy/stats/graphite.ts";
import { eventually } from "../support/local-server.ts";
import { freePort, mockServer, TOKEN } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

const STATS = {
  time: 995,
  rooms: { W7N3: { storageEnergy: 5 }, W8N3: { storageEnergy: 0.25 } },
  "another bot's key\n": 1,
  text: "no number",
  list: [1],
};

async function setUp(context: TestContext) {
  const sandbox = new Sandbox(context);
  const mock = await mockServer(context);
  mock.memory.stats = STATS;
  sandbox.write(".screeps.yaml", `servers:\n  my.mock: { host: 127.0.0.1, port: ${mock.port}, token: ${TOKEN} }\n`);
  return {
    mock,
    start: (command: string, ...args: string[]) => sandbox.start([command, "--server", "my.mock", ...args]),
  };
}

/** Takes what is sent to a port, as Carbon does. */
async function listen(context: TestContext, port: number) {
  const carbon = { text: "" };
  const server = createServer((socket) => socket.on("data", (data) => (carbon.text += data)));
  await once(server.listen(port, "127.0.0.1"), "listening");
  context.after(() => server.close());
  return carbon;
}

test("Graphite gets the numbers under clean keys, and later what it missed while down", async (context) => {
  const { mock, start } = await setUp(context);
  const port = await freePort();
  const { child, outcome, ended } = start("stats", "--graphite", `127.0.0.1:${port}`, "--interval", "1");
  await eventually("the outage is told", () => outcome.stderr.includes("Cannot reach Graphite (ECONNREFUSED)"));
  mock.memory.stats = { time: 999 };
  const carbon = await listen(context, port);
  await eventually("it has caught up", () => outcome.stderr.includes("caught up") && carbon.text.includes("time 999"));
  const points = ["time 995", "rooms.W7N3.storageEnergy 5", "rooms.W8N3.storageEnergy 0.25", "exporter.up 1"];
  assert.deepEqual(
    carbon.text.split("\n", 4).map((line) => line.replace(/ \d{10}$/, "")),
    points.map((point) => `screeps.my_mock.${point}`),
  );
  child.kill("SIGINT");
  assert.equal((await ended).status, 0);
});

test("past its buffer, only the oldest samples are lost", async (context) => {
  const port = await freePort();
  const graphite = new Graphite({ host: "127.0.0.1", port }, "p");
  const sample = new Map(Array.from({ length: BUFFERED_POINTS / 10 }, (_, key) => [`k${key}`, 0]));
  for (let second = 1; second <= 12; second++) graphite.add(sample, new Date(second * 1000));
  await assert.rejects(graphite.flush());
  const carbon = await listen(context, port);
  await graphite.flush();
  assert.deepEqual([graphite.dropped, graphite.waiting], [2 * sample.size, 0]);
  assert.deepEqual([carbon.text.split("\n", 1)[0], carbon.text.split("\n").length - 1], ["p.k0 0 3", BUFFERED_POINTS]);
});

test("Prometheus gets labelled series, and is told of a silent bot and of a rate limit", async (context) => {
  const { mock, start } = await setUp(context);
  const port = await freePort();
  const { outcome } = start("stats", "--prometheus", `${port}`, "--interval", "1");
  await eventually("it serves", () => outcome.stdout);
  const scrape = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  const rooms = `# TYPE screeps_rooms_storage_energy untyped
screeps_rooms_storage_energy{server="my_mock",room="W7N3"} 5
screeps_rooms_storage_energy{server="my_mock",room="W8N3"} 0.25\n`;
  assert.ok((await scrape()).includes(rooms));

  mock.time = 1100;
  await eventually("the bot is silent", async () => (await scrape()).includes('exporter_silent{server="my_mock"} 1'));
  assert.doesNotMatch(await scrape(), /rooms/);

  mock.overrides["GET /api/user/memory"] = (response) => (
    response.writeHead(429, { "retry-after": "600" }).end(),
    true
  );
  await eventually("the limit is told", () => outcome.stderr.includes("Retry in 10 minutes"));
  assert.match(await scrape(), /^# TYPE .*\nscreeps_exporter_up\{.*} 0\n$/);
  const requests = mock.requests.length;
  await new Promise((resolve) => setTimeout(resolve, 2500));
  assert.equal(mock.requests.length, requests, "it waits as told");
});

test("qm status tells of a silent bot, and of none", async (context) => {
  const { mock, start } = await setUp(context);
  mock.time = 2000;
  const { status, stdout } = await start("status").ended;
  assert.match(stdout, /SILENT: these figures are 1,005 ticks old/);
  assert.equal(status, 2);
  assert.equal(JSON.parse((await start("status", "--json").ended).stdout).stats["rooms.W8N3.storageEnergy"], 0.25);
  mock.memory = {};
  assertRefused(await start("status").ended, /no Memory.stats yet/);
});

test("qm status does not call Memory empty in the bot's first tick", async (context) => {
  const { mock, start } = await setUp(context);
  mock.memory.stats = { time: 995, governor: { memory: { bytes: 0, pressure: 0 } } };
  assert.match((await start("status").ended).stdout, /Memory +not measured yet\n/);
});

test("bad input to qm stats is refused", async (context) => {
  const { mock, start } = await setUp(context);
  const port = `${await freePort()}`;
  const refusals: [string[], RegExp][] = [
    [[], /nowhere to go/],
    [["--graphite", "localhost"], /Give HOST:PORT/],
    [["--graphite", "localhost:70000"], /Give HOST:PORT/],
    [["--graphite", port, "--once"], /Cannot reach Graphite/],
    [["--prometheus", port, "--once"], /Leave out --once/],
    [["--prometheus", `${mock.port}`], /EADDRINUSE/],
  ];
  for (const [args, cause] of refusals) assertRefused(await start("stats", ...args).ended, cause);
  mock.token = "another";
  assertRefused(await start("stats", "--prometheus", port).ended, /rejected the token/);

  const official = { name: "main", url: "https://screeps.com/", login: { token: "" }, source: "" };
  assert.throws(() => intervalSeconds(official, 59), /1,440 reads/);
  assert.equal(intervalSeconds(official, undefined), 90);
});
