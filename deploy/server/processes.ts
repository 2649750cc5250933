import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../cli/errors.ts";
import { requireFromEngine } from "../engine/official/constants.ts";
import { DATABASE_FILE, LOGS_FOLDER } from "./folder.ts";
import type { SpawnOrder } from "./mod.ts";
import { LOADED_MODS } from "./mods.ts";

/** The official server's programs, in the order of starting. They stop in reverse, so the storage saves last. */
const PROGRAMS = {
  storage: "@screeps/storage/bin/start.js",
  backend: "@screeps/backend/bin/start.js",
  runner: "@screeps/engine/dist/runner.js",
  processor: "@screeps/engine/dist/processor.js",
  main: "@screeps/engine/dist/main.js",
};
type Program = keyof typeof PROGRAMS;

// The storage and the admin console have no login, so they listen on socket files in the world's folder.
const SOCKETS = { STORAGE_PORT: "storage.sock", CLI_PORT: "cli.sock" };
const STOP_PATIENCE_MS = 20_000;
const SPAWN_PATIENCE_MS = 60_000;
const MOST_RESTARTS_A_MINUTE = 3;

export interface ServerSettings {
  folder: string;
  port: number;
  tickMs: number;
}

/**
 * Runs the official server. Its own launcher cannot be used: it restarts whatever is stopped, lets inherited variables
 * override the address, and passes Ctrl-C on to the storage before that has saved.
 */
export class Processes {
  readonly #settings: ServerSettings;
  readonly #onFailure: (error: UserError) => void;
  readonly #children = new Map<Program, ChildProcess>();
  #restarts: number[] = [];
  #stopping = false;

  constructor(settings: ServerSettings, onFailure: (error: UserError) => void) {
    this.#settings = settings;
    this.#onFailure = onFailure;
  }

  async start(signal: AbortSignal): Promise<void> {
    const { folder } = this.#settings;
    this.#removeSockets();
    rmSync(join(folder, LOGS_FOLDER), { recursive: true, force: true });
    mkdirSync(join(folder, LOGS_FOLDER));

    const storage = this.#launch("storage");
    while ((await once(storage, "message", { signal }))[0] !== "storageLaunched");
    for (const program of Object.keys(PROGRAMS).slice(1)) this.#launch(program as Program);
  }

  /** Has the running server spawn one of its bots. */
  async spawnBot(order: SpawnOrder, signal: AbortSignal): Promise<void> {
    const backend = this.#children.get("backend")!;
    backend.send({ spawn: order });
    const patience = AbortSignal.any([signal, AbortSignal.timeout(SPAWN_PATIENCE_MS)]);
    const [{ failure }] = await once(backend, "message", { signal: patience }).catch(() => [{ failure: "no answer" }]);
    if (failure && !signal.aborted) {
      throw new UserError(
        `The server did not spawn ${order.username} in ${order.room} (${failure}). Give --bot another room.`,
      );
    }
  }

  /** Stops every process, and tells whether the storage saved the world as it ended. */
  async stop(): Promise<boolean> {
    this.#stopping = true;
    for (const [program, child] of [...this.#children].toReversed()) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      const impatience = setTimeout(() => child.kill("SIGKILL"), STOP_PATIENCE_MS);
      // Between ticks the workers hold nothing, and Node can crash if it exits in order while an isolate lives.
      child.kill(program === "runner" || program === "processor" ? "SIGKILL" : "SIGTERM");
      await once(child, "exit");
      clearTimeout(impatience);
    }
    this.#removeSockets();
    return this.#children.get("storage")?.exitCode === 0;
  }

  #launch(program: Program): ChildProcess {
    const log = openSync(this.#logPath(program), "a");
    const child = spawn(process.execPath, ["--no-node-snapshot", requireFromEngine.resolve(PROGRAMS[program])], {
      cwd: this.#settings.folder,
      env: this.#environment(),
      stdio: ["ignore", log, log, "ipc"],
      // In a group of its own, out of reach of the terminal's Ctrl-C.
      detached: true,
    });
    closeSync(log);
    child.on("exit", () => this.#ended(program));
    this.#children.set(program, child);
    return child;
  }

  #ended(program: Program): void {
    if (this.#stopping) return;
    this.#restarts = [...this.#restarts, Date.now()].filter((time) => Date.now() - time < 60_000);
    if (program === "storage" || this.#restarts.length > MOST_RESTARTS_A_MINUTE) {
      const remedy =
        program === "storage"
          ? `If ${DATABASE_FILE} is damaged, restore it or use another --dir`
          : "Mend it and start again";
      this.#onFailure(new UserError(`The server's ${program} failed; ${this.#logPath(program)} says why. ${remedy}.`));
      return;
    }
    console.error(`The server's ${program} ended and is started again. See ${this.#logPath(program)}.`);
    if (program === "backend") rmSync(join(this.#settings.folder, SOCKETS.CLI_PORT), { force: true });
    this.#launch(program);
  }

  /** Nothing is inherited, so no stray variable can move the server off loopback. */
  #environment(): NodeJS.ProcessEnv {
    return {
      ...SOCKETS,
      GAME_HOST: "127.0.0.1",
      GAME_PORT: String(this.#settings.port),
      CLI_HOST: "127.0.0.1",
      DB_PATH: DATABASE_FILE,
      MODFILE: LOADED_MODS,
      ASSET_DIR: join(dirname(requireFromEngine.resolve("@screeps/launcher/package.json")), "init_dist/assets"),
      DRIVER_MODULE: "@screeps/driver",
      RUNNER_THREADS: "1",
      // Without some key the backend looks for a Steam client, and exits. The mod keeps it from being used.
      STEAM_KEY: "offline",
      QM_TICK_MS: String(this.#settings.tickMs),
    };
  }

  #logPath(program: Program): string {
    return join(this.#settings.folder, LOGS_FOLDER, `${program}.log`);
  }

  #removeSockets(): void {
    for (const name of Object.values(SOCKETS)) rmSync(join(this.#settings.folder, name), { force: true });
  }
}
