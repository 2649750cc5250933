// The settings file on the real private server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BOT, startServer } from "../../support/local-server.ts";
import { freePort } from "../../support/mock-server.ts";
import { Sandbox } from "../../support/sandbox.ts";

const FILE = `\ufeff# Our empire\r
settings:\r
  remotes.rooms: 4 # no more\r
  sign.text: <b>"Ours" & ünïcode</b>\r
allies: [Alice]\r
avoid: [W8N3]\r
reserves: {XGH2O: 3000}\r
rooms:\r
  W7N3:\r
    settings: {economy.buildShare: 0.55}\r
  W1N1:\r
    targets: {H: 100}\r
`;

test("a file is pushed, changed in the console, diffed and pulled with nothing lost", async (context) => {
  const sandbox = new Sandbox(context);
  const path = sandbox.write("quartermaster.yaml", FILE);
  sandbox.write("first.yaml", "preset: pilot\nenemies: [Mallory]");
  await startServer(sandbox, await freePort(), ["--from", BOT, "--settings", "first.yaml"]);
  const qm = async (status: number, ...args: string[]) => {
    const outcome = await sandbox.qm([...args, "--server", "local"]);
    assert.equal(outcome.status, status, outcome.stdout + outcome.stderr);
    return outcome.stdout;
  };
  const evaluate = (line: string) => qm(0, "console", "--write", "--eval", line);

  assert.match(
    await qm(0, "settings", "push"),
    /- preset: "pilot"\n\+ preset: "growth"[^]*\+ economy.buildShare in W7N3: 0.55[^]*saved in/,
  );
  assert.match(await qm(0, "settings", "diff"), /agree/);
  assert.doesNotMatch(await evaluate("debug.players()"), /Mallory/);

  await evaluate('debug.set("remotes.rooms", 2); debug.player("Bob", "friendly"); debug.avoid("W8N3", false)');
  const lines = ["- remotes.rooms: 2", "+ remotes.rooms: 4", '- allies: "Bob"', '+ avoid: "W8N3"'];
  assert.deepEqual((await qm(1, "settings", "diff")).trim().split("\n").slice(1).toSorted(), lines.toSorted());

  await qm(0, "settings", "pull");
  assert.match(
    readFileSync(path, "utf8"),
    /^# Our empire\r\nsettings:\r\n  remotes.rooms: 2 # no more\r\n  sign.text: <b>"Ours" & ünïcode<\/b>\r\nallies: \[Alice, Bob\]/,
  );
  assert.match(await qm(0, "settings", "diff"), /agree/);

  await qm(0, "settings", "pull", "--file", "new/copy.yaml");
  const listing = async (file: string) =>
    (await sandbox.qm(["settings", "check", "--file", file])).stdout.replace('preset: "growth"\n', "");
  assert.equal(await listing("new/copy.yaml"), await listing(path));

  await evaluate('debug.player("Carol", "friendly")');
  sandbox.write("quartermaster.yaml", FILE.replace("allies: [Alice]", ""));
  assert.match(
    await qm(0, "deploy", "--from", BOT, "--ticks", "20", "--settings", path),
    /ran well[^]*- allies: "Alice"[^]*chosen in the console, and stay[^]*allies: "Carol"/,
  );
  await qm(0, "settings", "push", "--exact");
  assert.match(await qm(0, "settings", "diff"), /agree/);
});
