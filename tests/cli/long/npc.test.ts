// The bot as an opponent, on the real private server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { readModules } from "../../../deploy/build/modules.ts";
import { writeNpcPackage } from "../../../deploy/build/npc.ts";
import { BOT, eventually, startServer } from "../../support/local-server.ts";
import { freePort } from "../../support/mock-server.ts";
import { Sandbox } from "../../support/sandbox.ts";

const OWNERS_MOD = `module.exports = ({ cli }) => cli?.on("cliSandbox", (sandbox) => (sandbox.motto = "all mine"));`;

/** Types a line into the server's own console, as its owner does. */
async function administer(sandbox: Sandbox, line: string): Promise<string> {
  const socket = connect(sandbox.path("my world/cli.sock"));
  socket.write(`${line}\n`);
  let heard = "";
  for await (const text of socket) {
    const reply = /< \r\n< ([^]*)\r\n$/.exec((heard += text));
    if (reply) return reply[1];
  }
  return assert.fail(`The console closed after: ${heard}`);
}

test("the server's own bots.spawn starts the package, which reaches RCL2; the same command resumes", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  writeNpcPackage(readModules(BOT), sandbox.path("npc"));
  sandbox.write("idle/main.js", "module.exports.loop = () => {};");
  sandbox.write("my world/motto.js", OWNERS_MOD);
  const mods = JSON.stringify({ mods: ["motto.js"], bots: { npc: "../npc" } });
  sandbox.write("my world/mods.json", mods);
  const args = ["--from", "idle", "--tick-ms", "1", "--bot", "idle@W2N2", "--bot", "idle"];
  const first = await startServer(sandbox, port, args);
  assert.match(first.outcome.stdout, /IdleBot starts in W2N2.*\n.*IdleBot2 starts in W\d+N\d+.*\n +Mods +motto.js/);
  assert.equal(await administer(sandbox, "motto"), "all mine");

  await administer(sandbox, "system.pauseSimulation()");
  const spawned = await administer(sandbox, 'bots.spawn("npc", "W8N3", { username: "Npc", x: 25, y: 25 })');
  assert.match(spawned, /User Npc with bot AI "npc" spawned in W8N3/);
  await administer(sandbox, "system.resumeSimulation()");
  const read = async (query: string) => Number(/\d+/.exec(await administer(sandbox, query)));
  const level = () => read('storage.db["rooms.objects"].findOne({ room: "W8N3", type: "controller" }).get("level")');
  const time = () => read('storage.env.get("gameTime")');
  const start = await time();
  let now = start;
  while ((await level()) < 2) {
    assert.ok(now < start + 1000, "It is not at RCL2 after 1,000 ticks.");
    const next = now + 20;
    await eventually("20 more ticks have passed", async () => (await sleep(900), (now = await time()) >= next));
  }
  context.diagnostic(`RCL2 within ${now - start} ticks`);

  first.child.kill("SIGINT");
  await first.ended;
  const second = await startServer(sandbox, port, args);
  assert.match(second.outcome.stdout, /Resumed at tick \d+ with the code it had\.\n.*IdleBot plays on in W2N2/);
  assert.equal(await administer(sandbox, "storage.db.users.count({ bot: { $regex: '^(qm-|npc)' } })"), "3");
  assert.equal(
    await administer(sandbox, "storage.db.users.count({ bot: { $regex: '^qm-' }, cpu: 20, active: { $gt: 0 } })"),
    "2",
  );
  assert.equal(readFileSync(sandbox.path("my world/mods.json"), "utf8"), mods);
});
