import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { BOT, startServer } from "../support/local-server.ts";
import { freePort } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

test("qm plan draws a stock room, and refuses what it cannot plan", async (context) => {
  const sandbox = new Sandbox(context);
  const plan = (...args: string[]) => sandbox.qm(["plan", ...args], { QM_MODULES: BOT });
  const { stdout } = await plan("w7n3");
  assert.match(
    stdout,
    /^W7N3: a whole RCL8 base, score \d+\n.*\n {2}Best tile for a first spawn: \d+,\d+.*Perimeter: \d+/,
  );
  assert.match(readFileSync(sandbox.path("plan-W7N3.svg"), "utf8"), /^<svg .*extension × 60/s);

  assertRefused(await plan(), /No room is given/);
  assertRefused(await plan("W5N5"), /controller/);
  assertRefused(await plan("W7N3", "--at", "0,0"), /Tile 0,0 of W7N3/);
  assertRefused(await plan("--all", "--server", "local"), /--all means the stock map/);
  assertRefused(await plan("W7N3", "--shard", "shard3"), /--shard needs --server/);
  assert.ok(!existsSync(sandbox.path("plan-W5N5.svg")));
});

test("qm plan --server plans around what stands on the server, and changes nothing there", async (context) => {
  const sandbox = new Sandbox(context);
  await startServer(sandbox, await freePort(), ["--from", BOT]);
  const plan = (...args: string[]) => sandbox.qm(["plan", ...args], { QM_MODULES: BOT });
  const [live, stock] = [await plan("W7N3", "--server", "local"), await plan("W7N3", "--at", "33,11")];
  assert.match(live.stdout, /First spawn: 33,11/, live.stderr);
  assert.equal(live.stdout, stock.stdout);
  assertRefused(await plan("W5N5", "--server", "local"), /W5N5 on "local" has no controller/);
  assertRefused(await plan("E50S50", "--server", "local"), /"local" has no room E50S50/);
  assert.deepEqual(
    sandbox.audit().filter(({ action }) => !/upload|activate|branch/.test(action)),
    [],
  );
});
