import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../cli/errors.ts";
import { step } from "../cli/progress.ts";
import { digestOf, readMap } from "../engine/map-file/read.ts";
import { loadCode } from "../live/code.ts";
import { Connection } from "../live/connection.ts";
import { gameTime } from "../live/game.ts";
import { announce, localTarget, type LocalServer } from "../live/local.ts";
import { announceMap, placeSpawn } from "./first-spawn.ts";
import { lock, readWorld, writeWorld, type WorldFile } from "./folder.ts";
import { Processes, type ServerSettings } from "./processes.ts";
import { seedDatabase } from "./seed.ts";
import type { Start } from "./start.ts";

const START_PATIENCE_MS = 90_000;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** What only a new world can be given. `from` is a folder of built modules. */
export type Founding = Partial<Start> & { from?: string };

/** Founds or resumes the world in a folder, and runs it until the process is told to stop. */
export async function serve(settings: ServerSettings, founding: Founding): Promise<void> {
  const kept = readWorld(settings.folder);
  if (kept) refuseChanges(settings.folder, kept, founding);
  await refuseBusyPort(settings.port);
  const world = kept ?? (await found(settings.folder, founding));
  const unlock = lock(settings.folder);
  try {
    await run(settings, world, kept !== undefined);
  } finally {
    unlock();
  }
}

function refuseChanges(folder: string, world: WorldFile, founding: Founding): void {
  if (founding.from !== undefined) {
    throw new UserError(`The world in ${folder} has its code. Leave out --from, and change it with 'qm upload'.`);
  }
  if (founding.map !== undefined && digestOf(readMap(founding.map)) !== world.map?.digest) {
    throw new UserError(
      `The world in ${folder} was made from ${mapName(world)}, and ${founding.map} differs from that. ` +
        "Give another --dir for this map, or leave out --map.",
    );
  }
  const keys = ["room", "at", "cpu"] as const;
  const changed = keys.find((key) => founding[key] !== undefined && !isDeepStrictEqual(founding[key], world[key]));
  if (!changed) return;
  const start = `${world.room} at ${world.at.x},${world.at.y} with ${world.cpu} CPU`;
  throw new UserError(`The world in ${folder} began in ${start}. Leave out --${changed}, or give another --dir.`);
}

function mapName({ map }: WorldFile): string {
  return map ? `the map ${map.name}` : "the stock map";
}

async function refuseBusyPort(port: number): Promise<void> {
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "is in use. Stop what listens there, or give" : `is refused (${code}). Give`;
    throw new UserError(`Port ${port} ${cause} another --port.`);
  }
  await once(probe.close(), "close");
}

async function found(folder: string, founding: Founding): Promise<WorldFile> {
  const founded = placeSpawn(founding);
  announceMap(founded);
  const { stage, start, rooms } = founded;
  const map = rooms && { name: basename(String(start.map)), digest: digestOf(rooms) };
  const world = { ...start, map, username: "Quartermaster", password: randomUUID() };
  writeWorld(folder, world, await seedDatabase(stage, { ...world, code: await loadCode(founding.from) }));
  return world;
}

async function run(settings: ServerSettings, world: WorldFile, resumed: boolean): Promise<void> {
  const { folder, port } = settings;
  const { username, password } = world;
  const server: LocalServer = { pid: process.pid, folder, port, login: { username, password } };
  const ending = new AbortController();
  const ended = once(ending.signal, "abort");
  // The handlers stay, so that a second Ctrl-C cannot cut the saving short.
  for (const signal of STOP_SIGNALS) process.on(signal, () => ending.abort());
  const processes = new Processes(settings, (failure) => ending.abort(failure));
  let withdraw: (() => void) | undefined;
  try {
    const tick = await step("Starting the server", async () => {
      await processes.start(ending.signal);
      return firstTick(server, ending.signal);
    });
    withdraw = announce(server);
    console.log(banner(server, world, resumed ? `Resumed at tick ${tick} with the code it had` : "Founded"));
    await ended;
  } catch (error) {
    if (!ending.signal.aborted) ending.abort(error);
  }
  withdraw?.();
  const saved = await processes.stop();
  if (ending.signal.reason.name !== "AbortError") throw ending.signal.reason;
  if (withdraw && !saved)
    throw new UserError(`The last seconds were not saved. See ${join(folder, "logs/storage.log")}.`);
  console.log(`Stopped. The world is kept in ${folder}.`);
}

/** Waits until the web API signs the player in and the world has made a tick. */
async function firstTick(server: LocalServer, signal: AbortSignal): Promise<number> {
  const connection = new Connection(localTarget(server), { timeoutSeconds: 5 });
  let first: number | undefined;
  let trouble = "The world does not tick.";
  for (const deadline = Date.now() + START_PATIENCE_MS; Date.now() < deadline; await sleep(200, null, { signal })) {
    try {
      const time = await gameTime(connection);
      if (time > (first ??= time)) return time;
    } catch (error) {
      trouble = (error as Error).message;
    }
  }
  throw new UserError(`The server did not come up; see ${join(server.folder, "logs")}. ${trouble}`);
}

function banner(server: LocalServer, world: WorldFile, history: string): string {
  const { room, at, cpu, username } = world;
  const { url, source } = localTarget(server);
  return [
    `The server is ready at ${url} (--server local).`,
    `  World   ${server.folder}, on ${mapName(world)}`,
    `  Colony  ${room}, spawn at ${at.x},${at.y}, ${cpu} CPU. ${history}.`,
    `  Login   ${username}, with the password in ${source}`,
    "  Update  qm upload --server local --activate --replace-live",
    "Ctrl-C stops it and keeps the world.",
  ].join("\n");
}
