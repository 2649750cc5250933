import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { readModules } from "../../deploy/build/modules.ts";
import { asScripts, checkNpcFolder } from "../../deploy/build/npc.ts";
import { ROOT } from "../../deploy/cli/paths.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";
import { World } from "../support/scenario.ts";

const COMMANDS = readdirSync(join(ROOT, "deploy/commands")).map((file) => basename(file, ".ts"));

test("every command has help, and docs/commands.md names each of its flags", async (context) => {
  const sandbox = new Sandbox(context);
  const manual = readFileSync(join(ROOT, "docs/commands.md"), "utf8").split("\n## ");
  const shared = manual.find((text) => text.startsWith("Choosing a server"));
  const overview = await sandbox.qm(["--help"]);
  for (const command of COMMANDS) {
    assert.match(overview.stdout, new RegExp(`^  ${command} `, "m"));
    const { status, stdout, stderr } = await sandbox.qm([command, "--help"]);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    assert.match(stdout, new RegExp(`^Usage: qm ${command} .*\n\n\\w`));

    const section = manual.find((text) => text.startsWith(`qm ${command}\n`));
    assert.ok(section, `docs/commands.md lacks the section "qm ${command}"`);
    for (const [flag] of stdout.matchAll(/(?<=^ {2})--[\w-]+/gm)) {
      assert.ok((section + shared).includes(`\`${flag}`), `docs/commands.md lacks ${flag} of qm ${command}`);
    }
  }
});

const REFUSALS: [string[], RegExp][] = [
  [["biuld"], /unknown command 'biuld' \(Did you mean build\?\)/],
  [["build", "--quik"], /unknown option '--quik' \(Did you mean --quick\?\)/],
  [["build", "--fast"], /unknown option '--fast'.* 'qm build --help'/],
  [["build", "extra"], /too many arguments/],
  [["bench", "rice"], /no case "rice"\. Choose from .*race/],
  [["bench", "--level", "9"], /--level.*from 2 to 8/],
  [["bench", "--ticks", "1e3"], /--ticks.*whole number/],
  [["bench", "--ticks"], /--ticks.*argument missing/],
  [["bench", "--room", "W99N99"], /no room W99N99\. Choose/],
  [["bench", "--at", "1,1"], /is a wall\. Choose/],
  [["bench", "--out", "."], /it is a folder.*Give --out/],
  [["test", "no-such-file"], /No test file matches no-such-file\. Give/],
  [["test", "--name", "("], /--name.*Give a regular expression/],
  [["run"], /missing required argument 'file'/],
  [["run", "."], /no file \.\. Give/],
];

test("a bad command, flag or value gets one line and leaves nothing behind", async (context) => {
  const sandbox = new Sandbox(context);
  for (const [args, cause] of REFUSALS) assertRefused(await sandbox.qm(args), cause);
  assert.deepEqual(readdirSync(sandbox.home), []);
  assertRefused(await sandbox.qm(["build"], { QM_DIST: sandbox.write("dist", "") }), /Cannot write to .*dist .* Move/);
});

test("qm run hands a script the harness and its arguments", async (context) => {
  const sandbox = new Sandbox(context);
  const script = `export default async ({ World }, [room]: string[]) => {
    const world = await World.create({ code: "exports.loop = () => (Memory.rooms = Object.keys(Game.rooms));" });
    world.found(room);
    await world.run(2);
    console.log(world.bot.rawMemory);
  };`;
  const outcome = await sandbox.qm(["run", sandbox.write("my script.mts", script), "W8N3"]);
  assert.deepEqual(outcome, { status: 0, stdout: '{"rooms":["W8N3"]}\n', stderr: "" });
});

test("qm build writes flat modules that play as they are", async (context) => {
  const sandbox = new Sandbox(context);
  const dist = sandbox.path("dist");
  // With this run's environment, so that cargo finds the build that it has just made.
  const { status, stdout, stderr } = await sandbox.qm(["build"], { ...process.env, QM_DIST: dist });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^dist\/main\.js {2}[\d,]+ bytes\ndist\/quartermaster\.wasm {2}[\d,]+ bytes\n$/);
  assert.deepEqual(readdirSync(dist, { recursive: true }), ["main.js", "quartermaster.wasm"]);
  for (const file of readdirSync(dist)) {
    assert.ok(!readFileSync(join(dist, file)).includes(ROOT), `${file} holds the path of the checkout`);
  }

  const world = await World.create({ code: readModules(dist), shortcuts: false });
  context.after(() => world.close());
  world.found("W7N3");
  await world.until(() => world.bot.creeps().length > 0, 50);
  assert.deepEqual(world.bot.errors, []);
});

test("qm build --npc writes a package of scripts alone, and over nobody's files", async (context) => {
  const sandbox = new Sandbox(context);
  sandbox.write("mine/package.json", "{}");
  assertRefused(await sandbox.qm(["build", "--npc", "mine"]), /holds other files/);
  const { status, stderr } = await sandbox.qm(["build", "--npc", "npc"], process.env as Record<string, string>);
  assert.equal(status, 0, stderr);
  const npc = sandbox.path("npc");
  checkNpcFolder(npc);
  assert.deepEqual(readdirSync(npc), ["main.js", "package.json", "quartermaster.js"]);
  const { screeps_bot: isBot, main } = JSON.parse(readFileSync(join(npc, "package.json"), "utf8"));
  assert.deepEqual([isBot, main], [true, "main.js"]);

  const world = await World.create({ code: readModules(npc) });
  context.after(() => world.close());
  world.found("W7N3");
  await world.until(() => world.bot.creeps().length > 0, 50);
  assert.deepEqual(world.bot.errors, []);
});

test("a binary of any length comes out of its script whole", () => {
  for (const length of [0, 1, 2, 3, 256]) {
    const bytes = Uint8Array.from({ length }, (_, index) => 255 - index);
    const module = { exports: {} };
    new Function("module", String(asScripts({ it: { binary: Buffer.from(bytes).toString("base64") } }).it))(module);
    assert.deepEqual(module.exports, bytes);
  }
});
