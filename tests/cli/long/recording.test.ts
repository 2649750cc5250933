import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readModules } from "../../../deploy/build/modules.ts";
import { ROOT, TARGET } from "../../../deploy/cli/paths.ts";
import { requireFromEngine } from "../../../deploy/engine/official/constants.ts";
import { readMemory } from "../../../deploy/live/memory.ts";
import { readRecording } from "../../../deploy/replay/file.ts";
import { connectTo, eventually, stageServer, startServer } from "../../support/local-server.ts";
import { freePort } from "../../support/mock-server.ts";
import { ask } from "../../support/operator.ts";
import { fetchLast, replayed } from "../../support/recording.ts";
import { runningColony } from "../../support/running.ts";
import { assertRefused, Sandbox } from "../../support/sandbox.ts";
import { C, Hostile, INVADER, World } from "../../support/scenario.ts";
import { stageFortress } from "../../support/siege.ts";

/** Runs the `qm` of a checkout with this machine's toolchain. It talks to no server. */
function qmOf(sandbox: Sandbox, root: string, target: string) {
  const env = { ...process.env, CARGO_TARGET_DIR: target, QM_DIST: sandbox.path("dist") } as Record<string, string>;
  const { command, args, cwd } = sandbox.command([]);
  const main = args.map((arg) => arg.replace(ROOT, root));
  return (...rest: string[]) => sandbox.launch({ command, args: [...main, ...rest], cwd, env }).ended;
}

/** The server's seed has one player and no past. This adds the clock, both players' Memory and the raider's script. */
function carryOver(sandbox: Sandbox, world: World, { player }: Hostile): void {
  const database = new (requireFromEngine("lokijs"))();
  database.loadJSON(readFileSync(sandbox.path("my world/db.json"), "utf8"));
  const { collections, env } = world.database.checkpoint();
  database.getCollection("users.code").insert(collections["users.code"].filter(({ user }) => user === player.id));
  const memories = Object.entries(env).filter(([key]) => key.startsWith("memory:"));
  Object.assign(database.getCollection("env").get(1).data, Object.fromEntries(memories), {
    gameTime: String(world.time),
  });
  sandbox.write("my world/db.json", database.serialize());
}

test("100 ticks of a mature colony under attack on the real server replay exactly, in wasm and natively", async (context) => {
  const [sandbox, port] = [new Sandbox(context), await freePort()];
  let staged!: [World, Hostile];
  await stageServer(sandbox, async (world) => {
    await stageFortress(world, "W7N3", { level: 8 });
    staged = [world, new Hostile(world)];
    staged[1].launch("rangedQuad", { boosted: true, retreats: 0 });
    await world.until(() => world.events().some(({ event }) => event === C.EVENT_ATTACK), 300);
  });
  carryOver(sandbox, ...staged);
  const server = await startServer(sandbox, port, ["--tick-ms", "200"]);
  const time = async () => Object(await readMemory(connectTo(sandbox, port), "stats")).time;
  await eventually("the bot runs", async () => (await time()) > staged[0].time);
  const record = (...args: string[]) => sandbox.qm(["record", "--server", "local", ...args]);

  assertRefused(await record("--out", "."), /it is a folder/);
  assertRefused(await record("--last"), /There is no recording in segments 60-69/);
  assert.deepEqual(sandbox.audit(), []);
  const taken = await record("--ticks", "100", "--out", "siege.qmr");
  assert.match(taken.stdout, /^Recorded ticks \d+ to \d+\.\nSaved as .*siege.qmr/, taken.stderr);
  await record("--last", "--out", "again.qmr");
  assert.deepEqual(readFileSync(sandbox.path("again.qmr")), readFileSync(sandbox.path("siege.qmr")));
  server.child.kill("SIGINT");
  await server.ended;

  const { ticks } = readRecording(sandbox.path("siege.qmr"));
  assert.equal(ticks.length, 100);
  assert.doesNotMatch(JSON.stringify(ticks), /"staged"/, "the account's password");
  const wasm = await sandbox.qm(["replay", "siege.qmr", "--verbose", "--eval", "debug.defense()"]);
  assert.equal(wasm.status, 0, wasm.stdout + wasm.stderr);
  assert.match(wasm.stdout, /: repair rampart at W7N3/);
  assert.match(
    wasm.stdout.slice(wasm.stdout.indexOf("Replayed")),
    /Raider/,
    "the squad is still there in the last tick",
  );
  const [same] = /^Every intent is the same: [\d,]{3,} in all/m.exec(wasm.stdout)!;
  context.diagnostic(`${taken.stdout}${wasm.stdout.slice(wasm.stdout.indexOf("Replayed"))}`);

  const native = await qmOf(sandbox, ROOT, TARGET)(
    "replay",
    "siege.qmr",
    "--native",
    "--verbose",
    "--eval",
    "debug.defense()",
  );
  assert.equal(native.status, 0, native.stdout + native.stderr);
  assert.ok(native.stdout.includes(same));
  assert.ok(native.stdout.startsWith(wasm.stdout.replace("the recorded build", "the working tree, natively")));
  const [command, answers] = native.stdout
    .trim()
    .split("\n")
    .at(-1)!
    .split(/ (?=\/)/);
  const alone = await sandbox.launch({ command, args: [answers], cwd: sandbox.home, env: {} }).ended;
  assert.deepEqual(alone, { status: 0, stdout: "", stderr: "" });
});

const PANIC = "std::hint::black_box(room.foreign_creeps().first().map(|foe| foe.body[3].hits));";

/** Each is a file, a piece of it, and what takes its place. */
const EDITS = [
  ["src/app/tick/defending.rs", "    defense.last_resort(", `    ${PANIC}\n    defense.last_resort(`],
  [
    "src/services/movement/traffic/mod.rs",
    "let _ = world.act(Intent::Move {",
    `let direction = if direction as u32 == ${C.LEFT} { -direction } else { direction };\nlet _ = world.act(Intent::Move {`,
  ],
];

/** A copy of the checkout with those edits, and a target folder of its own, so that no other build can take them up. */
function editedCheckout(): [root: string, target: string] {
  const root = join(TARGET, "edited/checkout");
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  for (const name of ["Cargo.toml", "Cargo.lock", "package.json", "src", "js", "deploy"])
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  for (const [file, from, to] of EDITS) {
    const text = readFileSync(join(root, file), "utf8");
    assert.ok(text.includes(from), `${file} no longer holds "${from}"`);
    writeFileSync(join(root, file), text.replace(from, to));
  }
  return [root, join(TARGET, "edited/target")];
}

test("with an edited source", async (context) => {
  const [sandbox, checkpoint, [root, target]] = [new Sandbox(context), await runningColony(), editedCheckout()];
  const edited = qmOf(sandbox, root, target);
  const built = await edited("build", "--quick");
  assert.equal(built.status, 0, built.stderr);

  await context.test(
    "a panic that depends on the world is recorded unasked, and comes again at its line",
    async (inner) => {
      const world = await World.create({ checkpoint, code: readModules(sandbox.path("dist")) });
      world.patch(world.bot.owned("tower"), { store: { energy: 0 } });
      world.remove(world.bot.creeps());
      await world.run(20);
      assert.doesNotMatch(world.bot.log, /fault/);
      world.addCreep("3 tough", world.freeTiles(world.bot.owned("tower")[0])[30], { user: INVADER });
      await world.until(() => world.bot.log.includes("qm record --last-fault"), 20);
      assert.match(await ask(world, "faults()"), /was recorded/);
      const file = await fetchLast(world, "fault", sandbox.path("fault.qmr"));
      await world.close();

      const line =
        readFileSync(join(root, EDITS[0][0]), "utf8")
          .split("\n")
          .findIndex((text) => text.includes(PANIC)) + 1;
      const { status, stdout } = await sandbox.qm(["replay", file]);
      inner.diagnostic(stdout);
      assert.match(
        stdout,
        new RegExp(`as it did in the game: panicked at ${EDITS[0][0]}:${line}:\\d+:\\nindex out of bounds`),
      );
      assert.match(stdout, /^ +in quartermaster::app::tick::defending::towers/m);
      assert.equal(status, 1);

      const native = await edited("replay", file, "--native");
      inner.diagnostic(native.stdout);
      assert.match(
        native.stdout,
        new RegExp(`in quartermaster::app::tick::defending::towers at ${EDITS[0][0]}:${line}:`),
        native.stderr,
      );
      // As a regression test it passes on the source without the panic.
      await replayed(file);
    },
  );

  await context.test("--build current names the first creep and tick that a changed decision moves", async (inner) => {
    const world = await World.create({ checkpoint });
    await world.run(2);
    await ask(world, "record(60)");
    const goingLeft = (): string[] =>
      world.bot
        .creeps()
        .filter(({ _id, room }) => Object(world.bot.intents[room]?.[_id]?.move).direction === C.LEFT)
        .map(({ name }) => `creep ${name}`);
    const tick = world.time - 1 + (await world.until(() => goingLeft().length > 0, 60));
    const creeps = goingLeft();
    await world.run(65);
    const file = await fetchLast(world, "ordered", sandbox.path("walk.qmr"));
    await world.close();

    const { status, stdout, stderr } = await edited("replay", file, "--build", "current");
    inner.diagnostic(stdout);
    const [, at, creep] =
      /first difference is in tick (\d+), for (.*):\n +recorded +move left\n +now +move right/.exec(stdout) ?? [];
    assert.equal(Number(at), tick, stdout + stderr);
    assert.ok(creeps.includes(creep));
    assert.equal(status, 1);
  });

  await context.test("the committed recordings pass, as the edits do not concern them", async () => {
    const env = { ...process.env, QM_MODULES: sandbox.path("dist"), NODE_TEST_CONTEXT: undefined } as unknown as Record<
      string,
      string
    >;
    const args = ["--no-node-snapshot", "tests/engine/recordings.test.ts"];
    const { status, stdout } = await sandbox.launch({ command: process.execPath, args, cwd: ROOT, env }).ended;
    assert.equal(status, 0, stdout);
    assert.match(stdout, /pass [1-9]/);
  });
});
