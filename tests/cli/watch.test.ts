import assert from "node:assert/strict";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "../../deploy/live/connection.ts";
import { statsOf } from "../../deploy/live/stats.ts";
import { readBriefing } from "../../deploy/watch/briefing.ts";
import { History } from "../../deploy/watch/history.ts";
import { serveWatch } from "../../deploy/watch/http.ts";
import { Mirror } from "../../deploy/watch/mirror.ts";
import { paceOf } from "../../deploy/watch/pace.ts";
import { mockServer, TOKEN } from "../support/mock-server.ts";

/** Only read for its limits. Nothing is sent there. */
const OFFICIAL = { url: "https://screeps.com/" };

function mockConnection(port: number): Connection {
  const target = { name: "mock", url: `http://127.0.0.1:${port}/`, login: { token: TOKEN }, source: "the test" };
  return new Connection(target, { timeoutSeconds: 1 });
}

async function statusOf(url: string, options: object = {}): Promise<number | undefined> {
  const [response] = (await once(request(url, options).end(), "response")) as [IncomingMessage];
  response.destroy();
  return response.statusCode;
}

test("a day of asking without pause stays within the official limits, and leaves room for other commands", (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const { briefings, questions, stats, terrain } = paceOf(OFFICIAL);
  const seconds = Array.from({ length: 86_400 }, () => {
    context.mock.timers.tick(1000);
    return [briefings, questions, stats, terrain].map((allowance) => {
      let taken = 0;
      while (allowance.take()) taken++;
      return taken;
    });
  });
  const inFirst = (span: number, ...kinds: number[]) =>
    seconds.slice(0, span).reduce((sum, taken) => kinds.reduce((all, kind) => all + taken[kind], sum), 0);
  assert.ok(inFirst(60, 0, 1, 2, 3) <= 90 && inFirst(3600, 0, 1) <= 200 && inFirst(3600, 3) <= 180);
  assert.ok(inFirst(86_400, 2) + 960 <= 1440 && inFirst(86_400, 2) > 300);

  context.mock.timers.tick(86_400_000);
  stats.pause(600);
  assert.deepEqual([stats.take(), stats.waitSeconds], [false, 600]);
});

test("the watch answers only its own page, asks nothing for nobody, and rations clicks", async (context) => {
  const mock = await mockServer(context);
  const watch = await serveWatch(mockConnection(mock.port), { port: 0, flag: "--port", pace: paceOf(OFFICIAL) });
  context.after(() => watch.close());
  const lines = () => mock.requests.filter((route) => route === "POST /api/user/console").length;
  const { port } = new URL(watch.url);
  const statuses = [
    await statusOf(watch.url, { headers: { host: `localhost:${port}` } }),
    await statusOf(watch.url, { headers: { host: `example.test:${port}` } }),
    await statusOf(`${watch.url}events`, { headers: { host: "localhost.example.test" } }),
    await statusOf(`${watch.url}inspect?id=a`, { headers: { "sec-fetch-site": "cross-site" } }),
    await statusOf(watch.url, { method: "POST" }),
    await statusOf(`${watch.url}inspect?id=${encodeURIComponent('a");Memory.a=("')}`),
    await statusOf(`${watch.url}events?room=kitchen`),
  ];
  assert.deepEqual(statuses, [200, 403, 403, 403, 405, 404, 404]);
  assert.ok(!(await (await fetch(watch.url)).text()).includes(TOKEN));
  await sleep(600);
  assert.equal(lines(), 0);

  const click = async () => (await fetch(`${watch.url}inspect?id=a`)).text();
  const answers = await Promise.all(Array.from({ length: 40 }, click));
  assert.deepEqual([lines(), answers.filter((text) => text.startsWith("Ask again in")).length], [15, 25]);
});

test("a mirror follows changes of fields and of lists, and passes over what it cannot read", () => {
  const mirror = new Mirror("me", (text) => text);
  const creep = { type: "creep", x: 1, y: 2, user: "foe", store: { energy: 5 }, body: [{ type: "move" }] };
  mirror.apply({ objects: { a: creep, b: { type: "novelty" }, c: { type: "road", x: 3, y: 3, store: "odd" } } });
  const fields = { x: 2, store: { H: 7 }, body: { 0: { boost: "ZO" } }, actionLog: { attack: { x: 3, y: 2 } } };
  const { changed, gone } = mirror.apply({
    gameTime: 9,
    objects: { a: fields, c: null },
    users: { foe: { username: "Foe" } },
  });
  const [{ thing, gauges, doings }] = changed;
  assert.deepEqual([changed.length, gone, thing.owner, gauges.place, gauges.energy], [1, ["c"], "Foe", 102, 5]);
  assert.deepEqual(doings, ["Attacks at 3,2.", "Holds 7 H.", "Boosted with ZO."]);
});

test("the curves count control points across a GCL, and drop a future that was undone", () => {
  const history = new History();
  const add = (time: number, level: number, progress: number) =>
    history.add(statsOf({ time, gcl: { level, progress, progressTotal: 1000 } }));
  assert.deepEqual([add(10, 1, 900), add(10, 1, 900), add(20, 1, 950), add(30, 2, 25)], [true, false, true, true]);
  assert.deepEqual(history.curves.values.controlPoints, [0, 50, 125]);
  add(15, 1, 920);
  assert.deepEqual(history.curves.ticks, [10, 15]);
});

test("the map shows a remote's yield and its threats", () => {
  const rows = [
    ["tick", "5"],
    ["mission", "remote-energy", "W7N3", "W8N3", "4,5", "active", "2", "", "abc"],
    ["room", "W8N3", "0", "2"],
    ["threat", "W8N3", "invader", "2"],
    ["novelty", "W8N3"],
  ];
  const stats = statsOf({ rooms: { W7N3: { remotes: { sources: { abc: { estimate: 7, measured: 6.5 } } } } } });
  const { rooms } = readBriefing(rows.map((row) => JSON.stringify(row)).join("\n"), stats);
  assert.deepEqual(rooms, [
    { name: "W8N3", kind: "remote", sources: 2, notes: ["6.5 of 7.0"], threats: ["2 invaders"], homes: ["W7N3"] },
  ]);
});
