import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { test } from "node:test";
import { isRunning } from "../../deploy/live/local.ts";
import { BOT, eventually, HAS_PROC, startServer } from "../support/local-server.ts";
import { freePort, mockServer } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

/** The local and remote address of each TCP or UDP socket that the processes hold, in the kernel's hex. */
function networkSockets(pids: number[]) {
  const held = pids.flatMap((pid) =>
    readdirSync(`/proc/${pid}/fd`).map((fd) => {
      try {
        return readlinkSync(`/proc/${pid}/fd/${fd}`);
      } catch {
        return "closed meanwhile";
      }
    }),
  );
  return ["tcp", "tcp6", "udp", "udp6"]
    .filter((table) => existsSync(`/proc/net/${table}`))
    .flatMap((table) => readFileSync(`/proc/net/${table}`, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => held.includes(`socket:[${fields[9]}]`))
    .map(([, local, remote]) => ({ local: local.split(":")[0], remote: remote.split(":")[0] }));
}

function savedWorld(sandbox: Sandbox) {
  const { collections } = JSON.parse(readFileSync(sandbox.path("my world/db.json"), "utf8"));
  const documents = (name: string): any[] => collections.find((each: any) => each.name === name).data;
  return { time: documents("env")[0].data.gameTime, objects: documents("rooms.objects"), users: documents("users") };
}

test("an upload runs on the real server, which stays on loopback, stops whole and resumes", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  sandbox.write("idle/main.js", "module.exports.loop = () => {};");
  const first = await startServer(sandbox, port, ["--from", "idle", "--room", "w8n3"], { GAME_HOST: "127.0.0.2" });

  const ask = (path: string) => fetch(`http://127.0.0.1:${port}/api/${path}`).then((answer) => answer.json());
  assert.match((await ask("auth/steam")).error, /offline/);
  if (HAS_PROC) {
    assert.equal(first.children.length, 5);
    const sockets = networkSockets([first.pid, ...first.children]);
    assert.deepEqual([...new Set(sockets.map(({ local }) => local))], ["0100007F"]);
    assert.ok(sockets.every(({ remote }) => ["0100007F", "00000000"].includes(remote)));
  }
  assertRefused(
    await sandbox.qm(["server", "--dir", "my world", "--port", `${await freePort()}`]),
    /is running the world/,
  );

  const upload = await sandbox.qm(["upload", "--server", "local", "--from", BOT, "--activate"]);
  assert.match(upload.stdout, /It is live now/, upload.stderr);
  const started = (await ask("game/time")).time;
  await eventually("40 ticks have passed", async () => (await ask("game/time")).time > started + 40);

  const lastSeen = (await ask("game/time")).time;
  process.kill(-first.pid, "SIGINT");
  assert.match((await first.ended).stdout, /Stopped. The world is kept/);
  assert.equal(first.outcome.status, 0);
  assert.deepEqual(first.children.filter(isRunning), []);
  const saved = savedWorld(sandbox);
  const player = saved.users.find(({ username }) => username === "Quartermaster");
  assert.ok(saved.time >= lastSeen, "the last ticks were saved");
  assert.ok(saved.objects.some(({ type, room, user }) => type === "creep" && room === "W8N3" && user === player._id));
  assert.equal(player.cpu, 20);
  assertRefused(await sandbox.qm(["upload", "--server", "local"]), /No local server is running/);
  assertRefused(await sandbox.qm(["server", "--dir", "my world", "--room", "W7N3"]), /began in W8N3/);
  assertRefused(await sandbox.qm(["status"]), /no server to talk to. Start one with/);

  const second = await startServer(sandbox, port);
  const resumedAt = Number(/Resumed at tick (\d+)/.exec(second.outcome.stdout)?.[1]);
  assert.ok(resumedAt > saved.time);
  second.child.kill("SIGKILL");
  await eventually("the orphaned storage has saved", () => savedWorld(sandbox).time >= resumedAt);
  await eventually("the port is free", () =>
    ask("version").then(
      () => false,
      () => true,
    ),
  );
});

test("a busy port, a foreign folder or a bad start is refused and changes nothing", async (context) => {
  const sandbox = new Sandbox(context);
  const port = `${await freePort()}`;
  const server = (...args: string[]) => sandbox.qm(["server", "--dir", "new", "--port", port, ...args]);
  sandbox.write("photos/db.json", "mine");
  assertRefused(await server("--port", `${(await mockServer(context)).port}`), /is in use.*--port/);
  assertRefused(await server("--dir", "photos"), /holds something other than a world/);
  assertRefused(await server("--dir", "photos/db.json"), /Cannot keep a world in/);
  assertRefused(await server("--room", "W50N50"), /no room W50N50/);
  assertRefused(await server("--at", "1,1"), /is a wall/);
  assertRefused(await server("--watch-port", `${(await mockServer(context)).port}`), /is in use.*--watch-port/);
  assertRefused(
    await server("--bot", "tooangle"),
    /Cannot read .*tooangle.* one of: quartermaster, overmind, tooangel/,
  );
  assertRefused(await server("--bot", "quartermaster@W7N3"), /W7N3 is taken/);
  assertRefused(await server("--bot", "quartermaster@W0N0"), /has no controller/);
  assertRefused(await server("--bot", "quartermaster@kitchen"), /room name such as/);
  assert.deepEqual(readdirSync(sandbox.home, { recursive: true }).toSorted(), ["photos", "photos/db.json"]);
});

test("a damaged database is reported and left as it is", async (context) => {
  const sandbox = new Sandbox(context);
  const world = { room: "W7N3", at: { x: 33, y: 11 }, cpu: 20, username: "Quartermaster", password: "unused" };
  sandbox.write("world/world.json", JSON.stringify(world));
  const database = sandbox.write("world/db.json", '{"collections":[');
  const { status, stderr } = await sandbox.qm(["server", "--dir", "world", "--port", `${await freePort()}`]);
  assert.match(stderr, /storage failed.*db.json is damaged/);
  assert.deepEqual([status, readFileSync(database, "utf8")], [1, '{"collections":[']);
});

test("a mods.json that the server would run without is refused and left as it is", async (context) => {
  const sandbox = new Sandbox(context);
  const faults: [string, RegExp][] = [
    ['{"mods": [', /mods.json cannot be read/],
    ['{"mods": ["gone.js"]}', /lists the mod "gone.js", which is not there/],
  ];
  for (const [text, cause] of faults) {
    const file = sandbox.write("world/mods.json", text);
    assertRefused(await sandbox.qm(["server", "--dir", "world", "--port", `${await freePort()}`]), cause);
    assert.deepEqual([readdirSync(sandbox.path("world")), readFileSync(file, "utf8")], [["mods.json"], text]);
  }
});
