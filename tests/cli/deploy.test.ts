// Deploys and rollbacks on the real private server.
import assert from "node:assert/strict";
import { globSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { listBranches, readCode } from "../../deploy/live/branches.ts";
import { readMemory } from "../../deploy/live/memory.ts";
import { readStatus } from "../../deploy/live/status.ts";
import { BOT, connectTo, eventually, startServer, writeBot } from "../support/local-server.ts";
import { freePort } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

const WRECKER = `Creep.prototype.move = null;
  module.exports.loop = () => { RawMemory.set("wrecked"); throw new Error("a bad <build>"); };`;

/** More than a server takes in one write, in one text, and a key that no path can name. */
const FILL_MEMORY = `Memory["a.b"] = "grüße"; Memory.big = { a: "a".repeat(11e5), b: '"'.repeat(1e5) }; 1`;

test("on the real server", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  await startServer(sandbox, port, ["--from", BOT]);
  const connection = connectTo(sandbox, port);
  const qm = (command: string, ...args: string[]) => sandbox.qm([command, "--server", "local", ...args]);
  const evaluate = async (line: string) => (await qm("console", "--write", "--eval", line)).stdout.trim();
  const liveBranch = async () => (await listBranches(connection)).find(({ live }) => live)!.name;
  const kept = async () => {
    const memory = (await readMemory(connection))!;
    return {
      settings: memory.qm_settings,
      foreign: [memory["a.b"], memory.big],
      receipts: Object.keys(memory).filter((key) => key.startsWith("restored")),
    };
  };
  await eventually("there are stats", () => readMemory(connection, "stats"));
  const firstCode = await readCode(connection, "default");

  await context.test("a bad folder, or nothing to go back to, changes nothing", async () => {
    assertRefused(await qm("deploy", "--from", "nowhere"), /Cannot read nowhere/);
    assertRefused(await qm("rollback"), /no deploy to "local" left to roll back/);
    assert.deepEqual(sandbox.audit(), []);
  });

  await context.test(
    "a build that throws and wrecks Memory is rolled back, with the colony and Memory whole",
    async () => {
      await evaluate(`debug.set("governor.pixels", true); ${FILL_MEMORY}`);
      await eventually("Memory is filled", async () => (await kept()).foreign[1]);
      const before = await kept();
      sandbox.write("wrecker/main.js", WRECKER);
      const { status, stdout, stderr } = await qm("deploy", "--from", "wrecker");
      assert.match(stdout, /failed: it threw \d+ times \(Error: a bad <build>\)[^]*Memory got these keys back/, stderr);
      assert.match(stderr, /qm: The deploy was rolled back/);
      assert.deepEqual([status, await liveBranch()], [1, "default"]);

      assert.match(await evaluate('debug.get("governor.pixels")'), /true/);
      assert.deepEqual(await kept(), before);
      assert.equal(await evaluate("delete Memory.big, typeof Creep.prototype.move"), "function");
      const { isSilent, stats } = await readStatus(connection);
      assert.deepEqual(
        [isSilent, stats.get("faults.total"), stats.get("rooms.W7N3.controllerLevel")! > 0],
        [false, 0, true],
        await evaluate("debug.faults()"),
      );
    },
  );

  await context.test("so is one that is silent, and one whose wasm keeps trapping", async () => {
    sandbox.write("idle/main.js", "module.exports.loop = () => {};");
    assert.match((await qm("deploy", "--from", "idle")).stdout, /failed: it wrote no Memory.stats for \d+ ticks/);
    const trapping = writeBot(sandbox, "trapping", "Room.prototype.find = () => { throw new Error('broken'); };");
    assert.match((await qm("deploy", "--from", trapping)).stdout, /failed: it had \d+ traps|wrote no Memory.stats/);
    assert.equal(await liveBranch(), "default");
  });

  await context.test(
    "good builds stay, and rollbacks go back one by one, also to a branch that has changed",
    async () => {
      for (const [number, branch] of ["quartermaster-a", "quartermaster-b"].entries()) {
        const folder = writeBot(sandbox, branch, `globalThis.build = ${number};`);
        const { status, stdout } = await qm("deploy", "--from", folder, "--ticks", "20");
        assert.deepEqual([status, await liveBranch()], [0, branch], stdout);
      }
      await evaluate("Memory.later = 1");
      assert.match((await qm("rollback")).stdout, /Memory stays as it is/);
      assert.equal(await evaluate("[build, Memory.later]"), "[0,1]");

      await qm("upload", "--branch", "default", "--from", "idle");
      assert.match((await qm("rollback", "--memory")).stdout, /on branch "quartermaster-b".\nMemory is back/);
      assert.deepEqual(await readCode(connection, await liveBranch()), firstCode);
      assert.equal(await evaluate("Memory.later"), "undefined");
      assertRefused(await qm("rollback"), /no deploy/);
    },
  );

  await context.test("a damaged backup is refused", async () => {
    const newest = globSync(sandbox.path(".local/state/quartermaster/backups/*/*")).toSorted().at(-1);
    rmSync(`${newest}/rolled-back`);
    writeFileSync(`${newest}/code.json`, '{"main":');
    assertRefused(await qm("rollback"), /code\.json is damaged/);
  });
});
