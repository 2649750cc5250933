import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../cli/errors.ts";
import { statePath } from "./state.ts";
import type { Login, Target } from "./target.ts";

export const LOCAL = "local";

/** What a running `qm server` leaves for other commands to find it by. */
export interface LocalServer {
  pid: number;
  folder: string;
  port: number;
  login: Login;
}

const noticeFolder = (): string => statePath("running");

export function localTarget({ folder, port, login }: LocalServer): Target {
  return { name: LOCAL, url: `http://127.0.0.1:${port}/`, login, source: join(folder, "world.json") };
}

/** Makes the server reachable as `--server local`, until the returned function is called. */
export function announce(server: LocalServer): () => void {
  mkdirSync(noticeFolder(), { recursive: true });
  const path = join(noticeFolder(), `${server.pid}.json`);
  writeFileSync(`${path}.part`, JSON.stringify(server), { mode: 0o600 });
  renameSync(`${path}.part`, path);
  return () => rmSync(path, { force: true });
}

/** The one running `qm server`. With several, QM_LOCAL_PORT must choose, as a guess could write to the wrong world. */
export function runningLocalServer(): Target | undefined {
  const wanted = process.env.QM_LOCAL_PORT;
  const servers = notices().filter(({ pid, port }) => isRunning(pid) && (!wanted || String(port) === wanted));
  if (servers.length > 1) {
    const list = servers.map(({ port, folder }) => `${port} for ${folder}`).join(", ");
    throw new UserError(`Several local servers are running. Set QM_LOCAL_PORT to choose one: ${list}.`);
  }
  return servers[0] && localTarget(servers[0]);
}

function notices(): LocalServer[] {
  if (!existsSync(noticeFolder())) return [];
  return readdirSync(noticeFolder())
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(noticeFolder(), name), "utf8")));
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
