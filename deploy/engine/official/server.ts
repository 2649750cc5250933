import { deflateSync } from "node:zlib";
import { engineFolder } from "../../cli/provision.ts";
import { nextRandom } from "../random.ts";
import { attach, type Connection, type Storage } from "../storage/adapter.ts";
import type { Database } from "../storage/database.ts";
import type { Driver, RunResult, RuntimeData, Vm, Vms } from "./api.ts";
import { requireFromEngine } from "./constants.ts";
import { prepareIsolate, shortenStart, SIM_CORNER, useThreadClock } from "./isolates.ts";
import { type Edit, Loader } from "./loader.ts";
import { listed, SHORTCUTS, useLists } from "./shortcuts.ts";

export interface Session {
  database: Database;
  strictTimeout: boolean;
  onRun(user: string, result: RunResult, tickLimit: number): void;
  onMail(user: string, message: string): void;
}

interface Common {
  storage: Storage;
  configManager: {
    load(): void;
    config: { common: { dbCollections: string[] }; cronjobs: Record<string, [number, (context: object) => unknown]> };
  };
}

/** The processor is a program that serves a queue for ever. This turns it into a module that exports one step. */
const EXPORT_PROCESS_ROOM: Edit = [
  "engine/dist/processor.js",
  "driver.connect('processor')",
  "module.exports = processRoom; return; driver.connect('processor')",
];

/** The path finder refuses the name `sim`, so it learns that room's terrain under the name of its coordinates. */
const LOAD_SIM_TERRAIN: Edit = [
  "driver/lib/path-finder.js",
  "parseRoomName(room.room)",
  `parseRoomName(room.room === "sim" ? "${SIM_CORNER}" : room.room)`,
];

/** Asking for the segment of a player who does not exist rejects a promise that nothing awaits, which would end Node. */
const ALLOW_UNKNOWN_PLAYER: Edit = [
  "driver/lib/runtime/make.js",
  "runResult.activeForeignSegment.user_id = user._id;",
  "if (!user) return; runResult.activeForeignSegment.user_id = user._id;",
];

const NATIVE_PATH_FINDER = "@screeps/driver/native/build/Release/native.node";

const nothing = (): void => {};

/** The official driver and processor, stepped in this process in the order of the server's main loop. */
export class Server {
  readonly #shortcuts: boolean;
  readonly #connection = { sharing: false } as Connection;
  readonly #loader: Loader;
  readonly #common: Common;
  readonly #driver: Driver;
  readonly #vms: Vms;
  readonly #prepared = new WeakSet<Vm>();
  #session!: Session;
  #runUser!: (user: string) => Promise<RunResult>;
  #data?: RuntimeData;

  constructor(shortcuts: boolean) {
    this.#shortcuts = shortcuts;
    this.#loader = this.#createLoader();
    this.#common = this.#loader.load("common/index.js");
    this.#common.configManager.load = nothing;
    attach(this.#common.storage, this.#common.configManager.config.common.dbCollections, this.#connection);

    this.#driver = this.#loader.load("driver/lib/index.js");
    this.#driver.mapViewSave = nothing;
    this.#driver.history = { saveTick: nothing, upload: async () => {} };
    this.#driver.sendNotification = async (user, message) => this.#session.onMail(user, message);
    this.#driver.getAllTerrainData = async () => this.#connection.database.collection("rooms.terrain").find();
    // The watchdog for a stuck isolate would otherwise fire after 5 s on a busy machine.
    this.#driver.config.mainLoopResetInterval = 120_000;

    this.#vms = this.#loader.load("driver/lib/runtime/user-vm.js");
    this.#vms.init();
    const get = this.#vms.get;
    this.#vms.get = (user) => this.#prepare(get(user));
  }

  /** Starts serving a world. The driver reads the map only once, so a changed map needs a new start. */
  async start(session: Session): Promise<void> {
    this.#vms.clearAll();
    this.#session = session;
    this.#connection.database = session.database;
    await this.#driver.connect("harness");
    await this.#driver.updateAccessibleRoomsList();
    await this.#driver.updateRoomStatusData();

    const data = this.#loader.reload<{ get(user: string): Promise<RuntimeData> }>("driver/lib/runtime/data.js");
    const get = data.get;
    data.get = (user) => this.#gatherData(() => get(user));
    this.#runUser = this.#loader.reload("driver/lib/runtime/make.js");
    // Invaders and keepers search paths too, also in a world where no player's code has run.
    const pathFinder = this.#loader.load<{ init(native: unknown, rooms: unknown): void }>("driver/lib/path-finder.js");
    pathFinder.init(requireFromEngine(NATIVE_PATH_FINDER), await this.#driver.getAllTerrainData());
  }

  stop(): void {
    this.#vms.clearAll();
  }

  async tick(): Promise<void> {
    for (const user of await this.#driver.getAllUsers()) await this.#runAndSave(user._id);
    for (const room of await this.#driver.getAllRoomsNames()) await this.#process(room);
    await this.#loader.load<() => Promise<void>>("engine/dist/processor/global.js")();
    await this.#driver.incrementGameTime();
  }

  /** Runs one of the backend's wall-clock jobs now. */
  async cron(name: string): Promise<void> {
    this.backend("cronjobs");
    if (name === "expandStrongholds") await this.#publishTerrain();
    const jobs = this.#common.configManager.config.cronjobs;
    if (!jobs[name]) throw new Error(`The backend has no job ${name}. It has ${Object.keys(jobs).join(", ")}.`);
    await jobs[name][1]({ utils: this.backend("utils") });
  }

  backend<T>(name: string): T {
    return this.#loader.load(`backend/lib/${name}.js`);
  }

  vm(user: string): Vm | undefined {
    const vm = this.#vms.get(user);
    return vm?.isolate.isDisposed ? undefined : vm;
  }

  discardVm(user: string): void {
    this.#vms.clear(user);
  }

  /** The backend reads the map from the packed copy that a server keeps. */
  async #publishTerrain(): Promise<void> {
    const terrain = JSON.stringify(await this.#driver.getAllTerrainData());
    this.#connection.database.env.terrainData = deflateSync(terrain).toString("base64");
  }

  #createLoader(): Loader {
    const seededMath = Object.create(Math, { random: { value: () => nextRandom(this.#connection.database.random) } });
    const lodash = requireFromEngine("lodash").runInContext({ Math: seededMath });
    if (this.#shortcuts) useLists(lodash);
    return new Loader(engineFolder(), {
      globals: {
        Math: seededMath,
        console: { log: nothing, error: nothing },
        // The server's timers and signal handlers would keep this process alive.
        setInterval: nothing,
        process: { env: {}, on: nothing },
      },
      packages: { lodash: () => lodash, "@screeps/core": () => this.#loader.load("driver/lib/index.js") },
      edits: [EXPORT_PROCESS_ROOM, LOAD_SIM_TERRAIN, ALLOW_UNKNOWN_PLAYER, ...(this.#shortcuts ? SHORTCUTS : [])],
    });
  }

  async #gatherData(get: () => Promise<RuntimeData>): Promise<RuntimeData> {
    this.#connection.sharing = this.#shortcuts;
    try {
      this.#data = await get();
    } finally {
      this.#connection.sharing = false;
    }
    // The driver can read inherited fields, but its clone for the isolate, which `shortenStart` ignores, is empty.
    return this.#shortcuts ? Object.create(this.#data) : this.#data;
  }

  #prepare(vm: Vm | undefined): Vm | undefined {
    if (!vm || this.#prepared.has(vm)) return vm;
    this.#prepared.add(vm);
    const { database, strictTimeout } = this.#session;
    const hasSim = database.collection("rooms").get("sim") !== undefined;
    prepareIsolate(vm, { seed: database.random.state + database.time, hasSim, strictTimeout });
    if (this.#shortcuts && !strictTimeout) useThreadClock(vm);
    if (this.#shortcuts) shortenStart(vm, () => this.#data as RuntimeData);
    return vm;
  }

  async #runAndSave(user: string): Promise<void> {
    this.#data = undefined as RuntimeData | undefined;
    const result = await this.#runUser(user).catch((failure: RunResult) => failure);
    this.#session.onRun(user, result, this.#data?.cpu ?? 0);
    if (result.memory) {
      await this.#driver
        .saveUserMemory(user, result.memory)
        .catch((error: string) => this.#session.onRun(user, { error }, 0));
    }
    if (result.memorySegments) await this.#driver.saveUserMemorySegments(user, result.memorySegments);
    if (result.intents) {
      const { notify: _recordedByOnRun, ...intents } = result.intents;
      await this.#driver.saveUserIntents(user, intents);
    }
  }

  async #process(room: string): Promise<void> {
    const driver = this.#driver;
    const { objects, users } = await driver.getRoomObjects(room);
    await this.#loader.load<(room: string, data: object) => Promise<void>>("engine/dist/processor.js")(room, {
      intents: await driver.getRoomIntents(room),
      roomObjects: this.#shortcuts ? listed(objects) : objects,
      users,
      roomTerrain: await driver.getRoomTerrain(room),
      gameTime: this.#connection.database.time,
      roomInfo: await driver.getRoomInfo(room),
      flags: await driver.getRoomFlags(room),
    });
    await driver.clearRoomIntents(room);
  }
}
