// Logins that end, server passwords, and deploys that cannot be watched, against a mock that can fail on cue.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { listBranches } from "../../deploy/live/branches.ts";
import { Connection } from "../../deploy/live/connection.ts";
import { resolveTarget } from "../../deploy/live/target.ts";
import { eventually } from "../support/local-server.ts";
import { mockServer, PASSWORD, TOKEN } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

/** Makes each second count as 200 for the command. */
const FAST_CLOCK = "const { now } = Date, start = now(); Date.now = () => start + 200 * (now() - start);";
const QUICK = { timeout: 30_000 };

async function setUp(context: TestContext, keys = `token: ${TOKEN}`) {
  const sandbox = new Sandbox(context);
  const mock = await mockServer(context);
  const configure = (entry: string) =>
    sandbox.write(".screeps.yaml", `servers:\n  mock: { host: 127.0.0.1, port: ${mock.port}, ${entry} }\n`);
  const config = configure(keys);
  sandbox.write("bot/main.js", "new code");
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(sandbox.write("clock.mjs", FAST_CLOCK))}` };
  const start = (command: string, ...args: string[]) => sandbox.start([command, "--server", "mock", ...args], env);
  const deploy = (...args: string[]) => start("deploy", "--from", "bot", "--ticks", "20", "--timeout", "5", ...args);
  /** From now on the world moves 20 ticks with each look at its clock, and the bot runs well. */
  const play = () =>
    (mock.overrides["GET /api/game/time"] = () => void (mock.memory.stats = { time: (mock.time += 20) }));
  const untilLive = () => eventually("the new code is live", () => mock.live !== "default");
  return { sandbox, mock, config, configure, start, deploy, play, untilLive };
}

test("a world that stands still is waited for, and good code stays", QUICK, async (context) => {
  const { mock, deploy, play, untilLive } = await setUp(context);
  const { ended } = deploy();
  await untilLive();
  await sleep(3500);
  play();
  const { status, stdout } = await ended;
  assert.deepEqual([status, mock.live], [0, "quartermaster-a"], stdout);
});

test("a long rate limit on Memory is honoured, and is no verdict", QUICK, async (context) => {
  const { mock, deploy, play } = await setUp(context);
  let refusals = 0;
  mock.overrides["GET /api/user/memory"] = (response) =>
    mock.live === "default" ? undefined : (refusals++, response.writeHead(429, { "retry-after": "7200" }).end(), true);
  play();
  const { status, stderr } = await deploy().ended;
  assert.match(stderr, /qm: The new code stays live and is unproven.*Retry in 2 hours/);
  assert.deepEqual([status, mock.live, refusals], [1, "quartermaster-a", 1]);
});

test("a failed request after the switch is no verdict", QUICK, async (context) => {
  const { mock, deploy, play } = await setUp(context);
  mock.overrides["GET /api/game/time"] = (response) =>
    mock.live === "default" ? undefined : (play(), response.writeHead(502).end(), true);
  assert.deepEqual([(await deploy().ended).status, mock.live], [0, "quartermaster-a"]);
});

test("a shard on which no code runs is refused before anything is written", QUICK, async (context) => {
  const { mock, deploy } = await setUp(context);
  mock.owned = { shards: { shard0: [], shard2: ["E1S1"], shard3: ["W7N3"] } };
  mock.account = { _id: "me", cpuShard: { shard2: 0, shard3: 20 } };
  assertRefused(await deploy("--shard", "shard0").ended, /no room on shard0 .* Give --shard shard3\./);
  assertRefused(await deploy("--shard", "shrad3").ended, /no room on shrad3/);
  assertRefused(await deploy("--shard", "shard2").ended, /no CPU on shard2/);
  assert.deepEqual(mock.writes(), []);
});

test("the Memory of every shard is saved, and looked after in a rollback", QUICK, async (context) => {
  const { mock, deploy, start, play } = await setUp(context);
  mock.owned = { shards: { shard2: ["E1S1"], shard3: ["W7N3"] } };
  play();
  const { stdout } = await deploy("--shard", "shard3").ended;
  const folder = / in (\S+)\.\n/.exec(stdout)![1];
  // The mock's console never replies, so the rollback stays open for a second try.
  const { stderr } = await start("rollback", "--shard", "shard3", "--timeout", "1").ended;
  assert.match(stderr, /Memory may still need mending/);
  const files = readdirSync(folder).filter((file) => /^(baseline|rolled)/.test(file));
  assert.deepEqual([mock.live, files], ["default", ["baseline-shard2.json", "baseline-shard3.json"]]);
});

for (const [where, cause] of [
  ["HTTP", /qm: .*rejected the token/],
  ["the socket", /qm: .*rejected the login for its console/],
] as const) {
  test(`a login that is revoked on ${where} ends the console with the reason`, QUICK, async (context) => {
    const { mock, start } = await setUp(context);
    const { child, ended } = start("console");
    child.stdin.write("\n");
    await eventually("it listens", () => mock.sockets.size);
    await sleep(300);
    Object.assign(mock, where === "HTTP" ? { token: "another" } : { takesSocketLogins: false });
    for (const socket of mock.sockets) socket.destroy();
    const { status, stderr } = await ended;
    assert.match(stderr, cause);
    assert.deepEqual([status, stderr.includes(TOKEN)], [1, false]);
  });
}

test("the server password goes with each request and socket, and is never shown", QUICK, async (context) => {
  const { sandbox, mock, configure, deploy, play } = await setUp(context);
  mock.serverPassword = "open sesame";
  assertRefused(await deploy().ended, /asks for a server password. Add "serverPassword"/);
  configure(`token: ${TOKEN}, serverPassword: password`);
  assertRefused(await deploy().ended, /rejected the server password/);
  configure(`token: ${TOKEN}, serverPassword: open sesame`);
  play();
  assert.equal((await deploy().ended).status, 0);
  mock.overrides["POST /api/user/code"] = () => ({ error: "not with open sesame" });
  const { stderr } = await deploy().ended;
  assert.match(stderr, /not with \[hidden]/);
  assert.doesNotMatch(JSON.stringify(sandbox.audit()), /sesame/);
});

test("a session that stood in for the server password is renewed", async (context) => {
  const { mock, config } = await setUp(context, `username: bob, password: ${PASSWORD}`);
  Object.assign(mock, { serverPassword: "open sesame", hasAuthMod: true });
  const connection = new Connection(resolveTarget("mock", config));
  await listBranches(connection);
  mock.token = "the next session";
  assert.equal((await listBranches(connection)).length, 1);
});
