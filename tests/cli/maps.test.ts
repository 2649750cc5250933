import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { BOT, eventually, startServer } from "../support/local-server.ts";
import { AWKWARD_MAP, plainRoom } from "../support/maps.ts";
import { freePort } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

const MAP = ["--map", AWKWARD_MAP];

test("qm plan --map draws the rooms that are named, or says which it chose", async (context) => {
  const sandbox = new Sandbox(context);
  const plan = (...args: string[]) => sandbox.qm(["plan", ...MAP, ...args], { QM_MODULES: BOT });
  assert.match((await plan("e4n8")).stdout, /^E4N8: a whole RCL8 base.*Old walls .* removed: \d+/s);
  assert.match((await plan("--all")).stdout, /12 of 12 rooms hold a whole RCL8 base/);
  const { stdout, stderr } = await plan();
  const [, room] = /No room is given, so this is (\w+)/.exec(stderr) ?? [];
  assert.match(stdout, new RegExp(`^${room}: a whole RCL8 base.*plan-${room}.svg`, "s"));
});

test("qm demo --map says where it starts, and the map's name stays text in the report", async (context) => {
  const sandbox = new Sandbox(context);
  const played = readFileSync(AWKWARD_MAP, "utf8").replace('"objects":[', '$&{"type":"spawn","x":9,"y":9},');
  const map = sandbox.write("<img src=x>.json", played);
  const { status, stdout, stderr } = await sandbox.qm(["demo", "--map", map, "--ticks", "40"], { QM_MODULES: BOT });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /can be claimed: 12 of 12\. Left out: spawn × 1\. The first spawn is in E\d+N\d+ at \d+,\d+\./);
  assert.match(stdout, /[1-9]\d* creeps spawned/);
  assert.ok(!readFileSync(sandbox.path("quartermaster-demo.html"), "utf8").includes("<img src=x>"));
});

test("a map, room or case that will not do is refused before anything is built or written", async (context) => {
  const sandbox = new Sandbox(context);
  const highway = ["--map", sandbox.write("highway.json", JSON.stringify([plainRoom("E0N0")]))];
  const server = ["server", "--dir", "new", "--port", `${await freePort()}`];
  const refusals: [string[], RegExp][] = [
    [["demo", ...MAP, "--room", "E13N4"], /E13N4 is closed\. Choose one that can be claimed, such as E13N3, /],
    [["demo", ...MAP, "--at", "25,25"], /give --room too/],
    [["demo", ...MAP, "--snapshot", "any.json"], /cannot be used with/],
    [["demo", ...highway], /No open room of the map has a controller/],
    [["plan", ...MAP, "W7N3"], /no room W7N3\. Choose .* E1N6/],
    [["plan", ...MAP, "E1N6", "--server", "local"], /cannot be used with/],
    [["plan", ...highway, "--all"], /No open room of the map has a controller/],
    [["bench", ...MAP, "empire"], /empire needs 30 claimable rooms with two sources, and the map has 12/],
    [[...server, "--map", "none.json"], /none\.json cannot be read/],
  ];
  for (const [args, cause] of refusals) assertRefused(await sandbox.qm(args), cause);
  assert.deepEqual(readdirSync(sandbox.home), ["highway.json"]);
});

test("qm server --map plays on that map alone, and resumes on no other", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  const first = await startServer(sandbox, port, [...MAP, "--room", "E5N7", "--from", BOT]);
  assert.match(first.outcome.stdout, /on the map awkward-rooms\.json\n {2}Colony {2}E5N7/);
  const ask = (path: string) => fetch(`http://127.0.0.1:${port}/api/game/${path}`).then((answer) => answer.json());
  assert.match((await ask("room-terrain?room=W7N3&encoded=1")).error, /invalid room/);
  await eventually("80 ticks have passed", async () => (await ask("time")).time > 80);
  const status = await sandbox.qm(["status", "--server", "local", "--json"]);
  assert.equal(status.status, 0, status.stderr);
  first.child.kill("SIGINT");
  await first.ended;
  const { collections } = JSON.parse(readFileSync(sandbox.path("my world/db.json"), "utf8"));
  const objects: { type: string; energy?: number }[] = collections.find(
    ({ name }: { name: string }) => name === "rooms.objects",
  ).data;
  assert.ok(
    objects.some(({ type, energy }) => type === "source" && energy! < 1500),
    "a creep found its way to a source",
  );

  const { rooms } = JSON.parse(readFileSync(AWKWARD_MAP, "utf8"));
  const resume = (map: string) => sandbox.qm(["server", "--dir", "my world", "--port", `${port}`, "--map", map]);
  const other = sandbox.write("other.json", JSON.stringify(rooms.slice(1)));
  assertRefused(await resume(other), /made from the map awkward-rooms\.json, and .*other\.json differs/);
  const second = await startServer(sandbox, port, ["--map", sandbox.write("same.json", JSON.stringify(rooms))]);
  assert.match(second.outcome.stdout, /Resumed at tick/);
});

test("qm server --map refuses a saved stock world", async (context) => {
  const sandbox = new Sandbox(context);
  const world = { room: "W7N3", at: { x: 33, y: 11 }, cpu: 20, username: "Quartermaster", password: "unused" };
  sandbox.write("world/world.json", JSON.stringify(world));
  sandbox.write("world/db.json", "{}");
  assertRefused(await sandbox.qm(["server", "--dir", "world", ...MAP]), /made from the stock map.*another --dir/);
});
