// A server mod, loaded by each of the official server's processes. It changes no rule of the game.
import type { EventEmitter } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

interface Loki {
  serialize(): string;
  getCollection(name: "env"): { get(key: 1): { data: Record<string, unknown> } };
}

interface StorageConfig {
  getDb(): Loki;
  loadDb(): Promise<void>;
}

interface WebApp {
  use(paths: string[], handler: (request: unknown, response: { json(body: object): void }) => void): void;
}

/** Each process has only its own part. */
interface Config {
  storage?: StorageConfig;
  backend?: EventEmitter;
  engine?: EventEmitter;
}

/** The storage saves only every ten seconds by itself, so it is made to save as it ends. */
function keepWorld(storage: StorageConfig, path: string): void {
  const { getDb, loadDb } = storage;
  let database: Loki;
  storage.getDb = () => (database = getDb());
  storage.loadDb = async () => {
    try {
      await loadDb();
      database.getCollection("env").get(1).data.tickRate = Number(process.env.QM_TICK_MS);
    } catch (error) {
      console.error(`Cannot load ${path}:`, error);
      process.exit(1);
    }
    // Only now: a database that failed to load must not be saved over the world.
    process.on("exit", () => {
      writeFileSync(`${path}.part`, database.serialize(), { flush: true });
      renameSync(`${path}.part`, path);
    });
    process.on("SIGTERM", () => process.exit());
  };
}

function stayOffline(backend: EventEmitter): void {
  const steam = createRequire(process.argv[1])("steam-webapi");
  steam.ready = (done: () => void): void => done();
  // These sign-ins would call other hosts.
  const outside = ["steam", "steam-ticket", "github", "gitlab"].map((name) => `/api/auth/${name}`);
  backend.on("expressPreConfig", (app: WebApp) =>
    app.use(outside, (_request, response) => response.json({ error: "this server is offline; use the password" })),
  );
  // Stock cron jobs leave rejected promises behind, which would end the process.
  process.on("unhandledRejection", (reason) => console.error("Unhandled rejection:", reason));
}

export interface SpawnOrder {
  ai: string;
  room: string;
  username: string;
  cpu: number;
  bucket: number;
  x: number;
  y: number;
}

/** Does for `qm server --bot` what an owner would type into the server's own console. */
function spawnOnOrder(): void {
  const requireOfServer = createRequire(process.argv[1]);
  process.on("message", async ({ spawn: { ai, room, cpu, bucket, ...options } }: { spawn: SpawnOrder }) => {
    try {
      // Without CPU it is not run yet. A player who is run before the spawn stands is switched off for good.
      await requireOfServer("../lib/cli/bots").spawn(ai, room, { ...options, cpu: -1 });
      // The auth mod would reset the CPU limit of an account that looks new.
      const account = { cpu, cpuAvailable: bucket, authTouched: true, registeredDate: new Date(0) };
      const { users } = requireOfServer("@screeps/common").storage.db;
      await users.update({ username: options.username }, { $set: account });
      process.send?.({});
    } catch (error) {
      process.send?.({ failure: String(error) });
    }
  });
}

/** Makes the main loop finish its tick before it ends, so that no half-processed tick is saved. */
function stopBetweenTicks(engine: EventEmitter): void {
  let stage: string | undefined;
  let stopping = false;
  const stopIfDue = (): void => {
    if (stopping && stage === "finish") process.exit();
  };
  engine.on("mainLoopStage", (now: string) => {
    stage = now;
    stopIfDue();
  });
  // Only the main loop has stages. The driver's own handler would end it after two seconds, ready or not.
  engine.once("mainLoopStage", () =>
    process.removeAllListeners("SIGTERM").on("SIGTERM", () => {
      stopping = true;
      stopIfDue();
    }),
  );
}

function mod({ storage, backend, engine }: Config): void {
  if (storage) keepWorld(storage, String(process.env.DB_PATH));
  if (backend) stayOffline(backend);
  if (backend) spawnOnOrder();
  if (engine) stopBetweenTicks(engine);
  // `qm server` was killed outright. Nothing may outlive it, and the storage saves by its own handler.
  if (!storage) process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
}

export { mod as "module.exports" };
