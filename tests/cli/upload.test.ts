import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { listBranches, writeCode } from "../../deploy/live/branches.ts";
import { Connection } from "../../deploy/live/connection.ts";
import { resolveTarget } from "../../deploy/live/target.ts";
import { freePort, mockServer, PASSWORD, TOKEN } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

const CODE = { main: "// grüße 🐝", bot: { binary: "AGFzbQ==" } };
const BY_PASSWORD = `username: bob, password: ${PASSWORD}`;

async function setUp(context: TestContext, keys = `token: ${TOKEN}`) {
  const sandbox = new Sandbox(context);
  const mock = await mockServer(context);
  const configure = (entry: string, port = mock.port) =>
    sandbox.write(".screeps.yaml", `servers:\n  mock: { host: 127.0.0.1, port: ${port}, ${entry} }\n`);
  const config = configure(keys);
  sandbox.write("bot/main.js", CODE.main);
  sandbox.write("bot/bot.wasm", Buffer.from(CODE.bot.binary, "base64"));
  const upload = async (args: string[] = [], env = {}) => {
    const outcome = await sandbox.qm(["upload", "--server", "mock", "--from", "bot", ...args], env);
    const log = JSON.stringify(sandbox.audit());
    for (const secret of [TOKEN.slice(0, 8), PASSWORD]) {
      assert.ok(!(outcome.stdout + outcome.stderr + log).includes(secret), "a secret was shown");
    }
    return { ...outcome, audit: sandbox.audit() };
  };
  const untouched = () => assert.deepEqual([mock.branches, mock.live], [{ default: { main: "live code" } }, "default"]);
  return { sandbox, mock, config, configure, upload, untouched };
}

test("an upload creates its branch, reads it back, logs its writes and leaves the live code alone", async (context) => {
  const { mock, upload } = await setUp(context);
  const { status, stdout, audit } = await upload();
  assert.equal(status, 0);
  assert.match(stdout, /new branch "quartermaster".*\nIt is not live/);
  assert.deepEqual(mock.branches, { default: { main: "live code" }, quartermaster: CODE });
  assert.equal(mock.live, "default");
  assert.equal(mock.requests.at(-1), "GET /api/user/code");
  assert.deepEqual(
    audit.map(({ action, outcome }) => `${action} ${outcome}`),
    ["create-branch sending", "create-branch done", "upload sending", "upload done"],
  );
});

test("live code is replaced only with --replace-live, under any of its names", async (context) => {
  const { mock, upload } = await setUp(context, `token: ${TOKEN}, branch: default`);
  assertRefused(await upload(), /"default" is the live code.*--replace-live/);
  assertRefused(await upload(["--activate"]), /--replace-live/);
  for (const name of ["$activeWorld", "", "x".repeat(31)])
    assertRefused(await upload(["--branch", name]), /cannot name a branch/);
  assert.deepEqual(mock.writes(), []);
  assert.match((await upload(["--replace-live"])).stdout, /replaced the live code/);
  assert.deepEqual(mock.branches, { default: CODE });
  assert.deepEqual(mock.writes(), ["POST /api/user/code"]);
});

test("--activate switches to the branch, and a debug log shows no password", async (context) => {
  const { mock, upload } = await setUp(context, BY_PASSWORD);
  assert.match(
    (await upload(["--branch", "next", "--activate"], { DEBUG: "*" })).stdout,
    /live now, in place of "default"/,
  );
  assert.equal(mock.live, "next");
});

test("code that reads back differently is not activated", async (context) => {
  const { mock, upload } = await setUp(context);
  mock.overrides["GET /api/user/code"] = () => ({ ok: 1, modules: { main: CODE.main } });
  assertRefused(await upload(["--activate"]), /1 of 2 modules read back differently/);
  assert.equal(mock.live, "default");
});

test("a refusal sent as HTTP 200 fails the upload and leaves no empty branch", async (context) => {
  const { mock, upload, untouched } = await setUp(context);
  mock.overrides["POST /api/user/code"] = () => ({ error: `no room\nfor ${TOKEN}` });
  const outcome = await upload();
  assertRefused(outcome, /refused the request: no room for \[hidden\]/);
  assert.match(outcome.audit[3].outcome, /^failed/);
  untouched();
});

test("code past the size limit is refused before any request, and code at the limit is sent", async (context) => {
  const { sandbox, mock, upload } = await setUp(context);
  const room = 5 * 1024 * 1024 - JSON.stringify({ ...CODE, main: "" }).length;
  sandbox.write("bot/main.js", "x".repeat(room + 1));
  assertRefused(await upload(), /too large: 5,242,881 characters/);
  assert.deepEqual(mock.requests, []);
  sandbox.write("bot/main.js", "x".repeat(room));
  assert.equal((await upload()).status, 0);
});

test("a short rate limit is waited out, and a long one is reported", async (context) => {
  const { mock, upload } = await setUp(context);
  const waits = ["1", undefined, "7200"];
  mock.overrides["POST /api/user/code"] = (response) => {
    const wait = waits.shift();
    if (wait) response.writeHead(429, { "retry-after": wait }).end(`See noratelimit?token=${TOKEN.slice(0, 8)}`);
    return wait ? true : undefined;
  };
  const waited = await upload();
  assert.match(waited.stderr, /waiting 1 s/);
  assert.deepEqual([waited.status, mock.branches.quartermaster], [0, CODE]);
  assertRefused(await upload(), /rate limited.*Retry in 2 hours/);
});

test("a bad server name, file or login is refused and changes nothing", async (context) => {
  const { sandbox, mock, configure, upload } = await setUp(context);
  assertRefused(await upload(["--server", "mmo"]), /Unknown server "mmo".*Use one of: mock, local/);
  assertRefused(await upload(["--server", "local"]), /No local server is running/);
  assertRefused(await upload([], { SCREEPS_CONFIG: "missing.yaml" }), /missing.yaml does not exist/);
  assertRefused(await upload(["--from", "."]), /has no main.js/);
  assertRefused(await upload([], { XDG_STATE_HOME: sandbox.path("bot/main.js") }), /Cannot write the audit log/);
  configure("token: wrong");
  assertRefused(await upload(), /rejected the token.*\.screeps\.yaml/);
  configure("username: bob, password: wrong");
  assertRefused(await upload(), /rejected the username or password/);
  configure(`token: "${TOKEN}`);
  assertRefused(await upload(), /not valid YAML/);
  assert.deepEqual(mock.writes(), []);
});

test("a server that is down, silent, redirecting or something else is refused", async (context) => {
  const { mock, configure, upload } = await setUp(context);
  const elsewhere = await mockServer(context);
  const location = `http://127.0.0.1:${elsewhere.port}/api/user/branches`;
  mock.overrides["GET /api/user/branches"] = () => true;
  assertRefused(await upload(["--timeout", "1"]), /did not answer in 1 s/);
  mock.overrides["GET /api/user/branches"] = (response) => (response.writeHead(302, { location }).end(), true);
  assertRefused(await upload(), /redirects elsewhere/);
  mock.overrides["GET /api/user/branches"] = (response) => (response.end("<html>It works</html>"), true);
  assertRefused(await upload(), /does not answer like a Screeps server/);
  configure(`token: ${TOKEN}`, await freePort());
  assertRefused(await upload(), /Cannot reach "mock".*ECONNREFUSED/);
  assert.deepEqual([mock.writes(), elsewhere.requests], [[], []]);
});

test("a connection is read-only by default, and signs in again when its session ends", async (context) => {
  const { mock, config } = await setUp(context, BY_PASSWORD);
  const connection = new Connection(resolveTarget("mock", config));
  await assert.rejects(writeCode(connection, "default", CODE), /read-only/);
  assert.deepEqual(mock.requests, []);
  await listBranches(connection);
  mock.token = "the next session";
  assert.deepEqual(await listBranches(connection), [{ name: "default", live: true }]);
});
