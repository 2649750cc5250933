// What a rollback does to Memory, on the real private server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Feed } from "../../deploy/live/feed.ts";
import { readMemory } from "../../deploy/live/memory.ts";
import { stageColony } from "../support/colony.ts";
import { connectTo, eventually, stageServer, startServer, writeBot } from "../support/local-server.ts";
import { freePort } from "../support/mock-server.ts";
import { Sandbox } from "../support/sandbox.ts";

/** A build that changes Memory once, as its work would have, and from then on throws. */
const failing = (change: string) => `let done = false;
  module.exports.loop = () => {
    if (done) throw new Error("bad");
    done = true;
    const tasks = Memory.qm_industry.data.colonies.W7N3.tasks;
    ${change}
  };`;

test("on the real server", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  await stageServer(sandbox, async (world) => void (await stageColony(world, "W7N3", { level: 6 })));
  // With ticks this long, a write and the line that looks for it meet in one tick, as they do on a shard.
  await startServer(sandbox, port, ["--tick-ms", "150"]);
  const connection = connectTo(sandbox, port);
  const qm = (command: string, ...args: string[]) => sandbox.qm([command, "--server", "local", ...args]);
  const evaluate = async (line: string) => {
    const { status, stdout, stderr } = await qm("console", "--write", "--eval", line);
    assert.equal(status, 0, stderr);
    return stdout.trim();
  };
  const memory = async (): Promise<any> => readMemory(connection);
  const orders = async () =>
    (await memory()).qm_industry.data.colonies.W7N3.tasks
      .filter(({ origin }: any) => origin === "operator")
      .map(({ resource, left }: any) => `${left} ${resource}`);
  const deployFailing = async (change: string) => {
    sandbox.write("failing/main.js", failing(change));
    const { stdout, stderr } = await qm("deploy", "--from", "failing", "--timeout", "10");
    assert.match(stderr, /The deploy was rolled back/, stdout);
    return stdout;
  };
  await eventually("there are stats", () => readMemory(connection, "stats"));
  await evaluate('debug.set("governor.pixels", true); for (const it of ["OH", "ZK", "UL"]) debug.make(it, 500)');
  const finish = (resource: string) => `tasks.splice(tasks.findIndex((it) => it.resource === "${resource}"), 1);`;

  await context.test("an order that the failed code finished stays finished", async () => {
    await deployFailing(`${finish("OH")} Memory.note = 1;`);
    assert.deepEqual([await orders(), (await memory()).note], [["500 ZK", "500 UL"], 1]);
  });

  await context.test("only sections that are too new or unreadable come back, without finished orders", async () => {
    const stdout = await deployFailing(`${finish("ZK")}
      tasks.find((it) => it.resource === "UL").left = 200;
      Memory.qm_industry.v = 99;
      Memory.qm_settings.data = "another form";
      Memory.qm_unknown = { v: 7 };
      Memory.note = 2;`);
    assert.match(stdout, /back from the backup: qm_settings, qm_industry\.[^]*left out: make 500 ZK in W7N3\./);
    assert.match(await evaluate('debug.get("governor.pixels")'), /= true/);
    const { note, qm_unknown, qm_aside } = await memory();
    assert.deepEqual([await orders(), note, qm_unknown, qm_aside], [["200 UL"], 2, { v: 7 }, undefined]);
  });

  const deployGood = async () =>
    assert.equal((await qm("deploy", "--from", writeBot(sandbox, "good", ""), "--ticks", "20")).status, 0);

  await context.test("a rollback by hand mends what is too new, even if the backup lacks it", async () => {
    await evaluate("delete Memory.qm_settings");
    await deployGood();
    await evaluate("Memory.qm_settings = { v: 99, data: {} }; Memory.note = 3");
    assert.equal((await qm("rollback")).status, 0);
    const { note, qm_settings } = await memory();
    assert.deepEqual([note, qm_settings], [3, undefined]);
  });

  await context.test("--memory is sent once, even into a full Memory, and leaves no key of its own", async () => {
    await evaluate('Memory["restored.0123abcd"] = 1; Memory.note = 4');
    await deployGood();
    await evaluate('Memory.note = "x".repeat(2 ** 21 - 10000 - RawMemory.get().length), 1');
    const writes = () => sandbox.audit().filter((it) => it.action === "write-memory" && it.outcome === "done").length;
    const before = writes();
    // An error in the server's hidden line costs the lines after it their turn, the confirmation among them.
    const thrown: string[] = [];
    const feed = (await Feed.open(connection)).on("thrown", (text) => thrown.push(text));
    context.after(() => feed.close());
    const { status, stderr } = await qm("rollback", "--memory", "--timeout", "10");
    assert.doesNotMatch(thrown.join(), /TypeError/);
    const now = await memory();
    const foreign = Object.keys(now).filter((key) => !/^(qm_|stats$)/.test(key));
    assert.deepEqual([status, writes() - before, foreign, now.note], [0, 1, ["note"], 4], stderr);
  });
});
