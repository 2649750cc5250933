import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { readModules, writeModules } from "../../deploy/build/modules.ts";
import { World } from "../../deploy/engine/index.ts";
import { withPrelude } from "../../deploy/engine/prelude.ts";
import { Connection } from "../../deploy/live/connection.ts";
import { localTarget } from "../../deploy/live/local.ts";
import { seedDatabase } from "../../deploy/server/seed.ts";
import type { Sandbox } from "./sandbox.ts";

/** A folder that holds the built bot. */
export const BOT = process.env.QM_MODULES!;
export const HAS_PROC = existsSync("/proc/net/tcp");

export async function eventually(what: string, condition: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 120_000; !(await condition()); await sleep(100)) {
    assert.ok(Date.now() < deadline, `Gave up waiting until ${what}.`);
  }
}

/** Makes "my world" a staged one with the built bot, for `startServer` to resume. */
export async function stageServer(sandbox: Sandbox, stage: (world: World) => Promise<void>): Promise<void> {
  const world = await World.create();
  await stage(world);
  await world.close();
  world.database.collection("users").remove(world.bot.id);
  const [{ x, y }] = world.objects({ type: "spawn" });
  const account = { username: "Quartermaster", password: "staged", cpu: 20 };
  sandbox.write("my world/db.json", await seedDatabase(world, { ...account, code: readModules(BOT), memory: {} }));
  sandbox.write("my world/world.json", JSON.stringify({ ...account, room: world.home, at: { x, y } }));
}

/** Runs `qm server` on the sandbox's folder "my world", until the test ends. */
export async function startServer(sandbox: Sandbox, port: number, args: string[] = [], env = {}) {
  const usual = ["--dir", "my world", "--port", `${port}`, "--watch-port", "0", "--tick-ms", "30"];
  const server = sandbox.start(["server", ...usual, ...args], env);
  await eventually("the server is ready", () => server.outcome.stdout.includes("ready") || server.child.exitCode);
  assert.equal(server.child.exitCode, null, server.outcome.stderr);
  const pid = server.child.pid!;
  const children = HAS_PROC
    ? readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ").map(Number)
    : [];
  return { ...server, pid, children, page: /Watch +(\S+)/.exec(server.outcome.stdout)![1] };
}

/** A connection to the server that `startServer` runs. It writes nothing, so it leaves no audit log. */
export function connectTo(sandbox: Sandbox, port: number, write = false): Connection {
  const { username, password } = JSON.parse(readFileSync(sandbox.path("my world/world.json"), "utf8"));
  return new Connection(
    localTarget({ pid: 0, folder: sandbox.path("my world"), port, login: { username, password } }),
    { timeoutSeconds: 120, write },
  );
}

/** Writes the built bot to a folder of the sandbox, with JavaScript that runs before it. */
export function writeBot(sandbox: Sandbox, folder: string, prelude: string): string {
  writeModules(withPrelude(readModules(BOT), prelude), sandbox.path(folder));
  return folder;
}
