import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Modules } from "../build/modules.ts";
import { UserError } from "../cli/errors.ts";
import { step } from "../cli/progress.ts";
import { digestOf, readMap } from "../engine/map-file/read.ts";
import { listBranches, readCode } from "../live/branches.ts";
import { loadCode } from "../live/code.ts";
import { Connection } from "../live/connection.ts";
import { gameTime } from "../live/game.ts";
import { announce, localTarget, type LocalServer } from "../live/local.ts";
import { upload } from "../live/upload.ts";
import { INBOX, inboxOf } from "../settings/bot.ts";
import { readSettings, type SettingsFile } from "../settings/read.ts";
import { push } from "../settings/sync.ts";
import { serveWatch, type Watch } from "../watch/http.ts";
import { banner } from "./banner.ts";
import { announceMap, type Founded, placeSpawn } from "./first-spawn.ts";
import { lock, LOGS_FOLDER, mapName, readSavedMap, readWorld, writeWorld, type WorldFile } from "./folder.ts";
import { readMods, writeLoadedMods } from "./mods.ts";
import { loadOpponents, type Opponent, planOpponents } from "./opponents.ts";
import { Processes, type ServerSettings } from "./processes.ts";
import { FULL_BUCKET, seedDatabase } from "./seed.ts";
import type { Start, WantedBot } from "./start.ts";

const START_PATIENCE_MS = 90_000;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** The live page's usual port lies so far above the game's. The one between is the stock server's for its console. */
const WATCH_PORT_OFFSET = 2;
/** Where the modules of --from go in a world that runs other code. */
const FROM_BRANCH = "from-folder";

/** A `Start` is only for a new world. `from` is a folder of built modules. */
export type Founding = Partial<Start> & { from?: string; settings?: string; bot?: WantedBot[]; watchPort?: number };

/** What is to be done once the server is up. */
interface Errands {
  isResumed: boolean;
  /** What a resumed world should run, if that was given. */
  code: Modules | undefined;
  /** The settings file for a resumed world. A new one begins with it in Memory. */
  file: SettingsFile | undefined;
  opponents: Opponent[];

  mods: string[];
  watchPort: number | undefined;
}

/** Founds or resumes the world in a folder, and runs it until the process is told to stop. */
export async function serve(settings: ServerSettings, founding: Founding): Promise<void> {
  const { folder, port } = settings;
  const { from, bot: wanted = [], watchPort } = founding;
  const file = founding.settings === undefined ? undefined : readSettings(founding.settings);
  const kept = readWorld(folder);
  if (kept) refuseChanges(folder, kept, founding);
  const mods = readMods(folder);
  await refuseBusyPort(port, "--port");
  if (watchPort) await refuseBusyPort(watchPort, "--watch-port");
  const founded = kept ? undefined : placeSpawn(founding);
  const home = kept?.room ?? founded!.start.room;
  const opponents =
    wanted.length > 0 ? planOpponents(wanted, { map: founded?.stage ?? readSavedMap(folder), home, folder, mods }) : [];
  const code = kept && from !== undefined ? await loadCode(from) : undefined;
  const writeOpponents = await loadOpponents(opponents);
  const world = kept ?? (await found(folder, founded!, from, file));
  const unlock = lock(folder);
  try {
    writeLoadedMods(folder, mods, writeOpponents(folder));
    await run(settings, world, {
      isResumed: kept !== undefined,
      code,
      file: kept && file,
      opponents,
      mods: mods.mods,
      watchPort,
    });
  } finally {
    unlock();
  }
}

function refuseChanges(folder: string, world: WorldFile, founding: Founding): void {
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

async function refuseBusyPort(port: number, flag: string): Promise<void> {
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "is in use. Stop what listens there, or give" : `is refused (${code}). Give`;
    throw new UserError(`Port ${port} ${cause} another ${flag}.`);
  }
  await once(probe.close(), "close");
}

async function found(folder: string, founded: Founded, from?: string, file?: SettingsFile): Promise<WorldFile> {
  announceMap(founded);
  const { stage, start, rooms } = founded;
  const map = rooms && { name: basename(String(start.map)), digest: digestOf(rooms) };
  const world = { ...start, map, username: "Quartermaster", password: randomUUID() };
  const memory = file ? { [INBOX]: inboxOf(file.choices) } : {};
  writeWorld(folder, world, await seedDatabase(stage, { ...world, code: await loadCode(from), memory }));
  return world;
}

async function run(settings: ServerSettings, world: WorldFile, errands: Errands): Promise<void> {
  const { folder, port } = settings;
  const { username, password } = world;
  const server: LocalServer = { pid: process.pid, folder, port, login: { username, password } };
  const ending = new AbortController();
  const ended = once(ending.signal, "abort");
  // The handlers stay, so that a second Ctrl-C cannot cut the saving short.
  for (const signal of STOP_SIGNALS) process.on(signal, () => ending.abort());
  const processes = new Processes(settings, (failure) => ending.abort(failure));
  let withdraw: (() => void) | undefined;
  let watch: Watch | string | undefined;
  try {
    const tick = await step("Starting the server", async () => {
      await processes.start(ending.signal);
      return firstTick(server, ending.signal);
    });
    const { isResumed, code, file, opponents, mods } = errands;
    for (const { ai, username: name, room, at } of opponents) {
      if (room && at)
        await processes.spawnBot(
          { ai, username: name, room, ...at, cpu: world.cpu, bucket: FULL_BUCKET },
          ending.signal,
        );
    }
    const history = isResumed ? `Resumed at tick ${tick} with ${await runCode(server, code)}` : "Founded";
    if (file) await push(new Connection(localTarget(server), { write: true }), file);
    watch = await openWatch(server, errands);
    withdraw = announce(server);
    console.log(
      banner(server, world, { history, page: typeof watch === "string" ? watch : watch.url, opponents, mods }),
    );
    await ended;
  } catch (error) {
    if (!ending.signal.aborted) ending.abort(error);
  }
  withdraw?.();
  if (typeof watch === "object") watch.close();
  const saved = await processes.stop();
  if (ending.signal.reason.name !== "AbortError") throw ending.signal.reason;
  if (withdraw && !saved)
    throw new UserError(`The last seconds were not saved. See ${join(folder, LOGS_FOLDER, "storage.log")}.`);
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
  throw new UserError(`The server did not come up; see ${join(server.folder, LOGS_FOLDER)}. ${trouble}`);
}

/** Makes a resumed world run the given code, if it does not yet. Returns a few words on what it runs. */
async function runCode(server: LocalServer, code: Modules | undefined): Promise<string> {
  const unchanged = "the code it had";
  if (!code) return unchanged;
  const connection = new Connection(localTarget(server), { write: true });
  const live = (await listBranches(connection)).find((branch) => branch.live)?.name;
  if (live !== undefined && isDeepStrictEqual(await readCode(connection, live), code)) return unchanged;
  await upload(connection, code, { branch: FROM_BRANCH, replaceLive: true, activate: true });
  const kept =
    live === undefined || live === FROM_BRANCH ? "" : `. Its old code stays on branch ${JSON.stringify(live)}`;
  return `the new code of --from, on branch "${FROM_BRANCH}"${kept}`;
}

/** The live page, or why there is none. The game is worth running without it. */
async function openWatch(server: LocalServer, { opponents, watchPort }: Errands): Promise<Watch | string> {
  const seated = opponents.flatMap(({ username: name, room }) => (room ? { name, room } : []));
  const port = watchPort ?? server.port + WATCH_PORT_OFFSET;
  return serveWatch(new Connection(localTarget(server)), { port, flag: "--watch-port", opponents: seated }).catch(
    (error: Error) => error.message,
  );
}
