import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { builtBot } from "../build/index.ts";
import { drawRoom } from "./ascii.ts";
import { readMap } from "./map-file/read.ts";
import { newWorld } from "./map-file/world.ts";
import { Server } from "./official/server.ts";
import { Player, type PlayerOptions } from "./player.ts";
import { BOT_ID, Stage } from "./stage.ts";
import { type Checkpoint, Database } from "./storage/database.ts";
import { range, roomCoordinates } from "./terrain.ts";
import { INVADER, SOURCE_KEEPER, type User } from "./types.ts";

/** The options of a player apply to `world.bot`, whose default code is the built Quartermaster. */
export interface WorldOptions extends PlayerOptions {
  /** Seeds `Math.random` in the engine and in every script. */
  seed?: number;
  /** The width of ids: 15 as on a private server, or 24 as on the official ones. */
  idDigits?: 15 | 24;
  /** A file in the community's JSON map format, whose rooms replace the stock world. A checkpoint has its own. */
  map?: string | undefined;
  /** Resumes what `save` returned or wrote. The bot runs today's code, not the code of that time. */
  checkpoint?: Checkpoint | string;
  /**
   * Charges wall time and cuts a script off when that passes its tick limit, as the server does. By default, so that a
   * busy machine fails no test, waits for a core are free, the cut comes at 2 s, and `overruns` lists long ticks.
   */
  strictTimeout?: boolean;
  /** With false, the engine runs without the harness's ways of saving time. */
  shortcuts?: boolean;
}

export interface UntilOptions {
  /** The most ticks to run. */
  limit: number;
  /** What is awaited, for the failure's message. The default is the condition's source. */
  what?: string;
  eachTick?: () => unknown;
}

/** The backend processes each idle room about this often, which refills its sources and ages what lies there. */
const REFRESH_TICKS = 100;
/** It does so for the whole map. Here it is done only this near to a player, where it can matter soon. */
const REFRESH_RANGE = 2;

const servers = new Map<boolean, Server>();
let running: World | undefined;

// Node can crash if it exits while an isolate lives.
process.on("beforeExit", () => void running?.close());

/** A game world on the official engine. One runs at a time in a process: creating the next closes the last. */
export class World extends Stage {
  readonly bot: Player;
  readonly #server: Server;
  readonly #strictTimeout: boolean;
  readonly #players = new Map<string, Player>();
  readonly #hooks = new Set<() => unknown>();

  static async create(options: WorldOptions = {}): Promise<World> {
    const code = options.code ?? (await builtBot());
    await running?.close();
    return (running = new World({ ...options, code }));
  }

  private constructor({ seed, idDigits, map, checkpoint, strictTimeout, shortcuts = true, ...bot }: WorldOptions) {
    const saved = typeof checkpoint === "string" ? JSON.parse(readFileSync(checkpoint, "utf8")) : checkpoint;
    super(saved ? new Database(saved) : newWorld(map === undefined ? undefined : readMap(map), seed, idDigits));
    this.#strictTimeout = strictTimeout ?? false;
    this.#server = servers.get(shortcuts) ?? new Server(shortcuts);
    servers.set(shortcuts, this.#server);
    if (!saved) this.#register("Quartermaster", BOT_ID);
    this.bot = this.player("Quartermaster");
    this.bot.configure(bot);
  }

  /** Adds an opponent or a neighbour. Stage its objects with `{ user: player.id }`. */
  addPlayer(name: string, options: PlayerOptions = {}): Player {
    this.#register(name);
    const player = this.player(name);
    player.configure({ code: "", ...options });
    return player;
  }

  player(username: string): Player {
    const [user] = this.database.collection("users").find({ username });
    if (!user) throw new Error(`The world has no player ${username}.`);
    return this.#playerById(user._id);
  }

  /** Runs a function after every tick from now on. Returns a function that stops it. */
  onTick(hook: () => unknown): () => void {
    this.#hooks.add(hook);
    return () => this.#hooks.delete(hook);
  }

  async run(ticks: number = 1, eachTick?: () => unknown): Promise<void> {
    for (let done = 0; done < ticks; done++) {
      await this.#tick();
      await eachTick?.();
    }
  }

  /** Runs until a condition holds and returns how many ticks that took. Past the limit it throws, with a picture. */
  async until(condition: () => unknown, options: number | UntilOptions): Promise<number> {
    const { limit, what, eachTick }: UntilOptions = typeof options === "number" ? { limit: options } : options;
    const start = this.time;
    while (!(await condition())) {
      if (!(this.time - start < limit)) {
        throw new Error(`Not reached in ${limit} ticks: ${what ?? condition}\n${this.describe()}`);
      }
      await this.run(1, eachTick);
    }
    return this.time - start;
  }

  /** Runs one of the backend's wall-clock jobs now, such as `genInvaders`, `genDeposits` or `genStrongholds`. */
  async cron(job: string): Promise<void> {
    await this.#start();
    // On a server these jobs meet the list of active rooms while the main loop has emptied it.
    const active = this.database.env.activeRooms as string[];
    this.database.env.activeRooms = [];
    await this.#server.cron(job);
    this.database.addMembers("activeRooms", active);
  }

  /** One of the backend's modules, such as `strongholds`, working on this world. */
  async backend<T>(name: string): Promise<T> {
    await this.#start();
    return this.#server.backend(name);
  }

  /** A room as text. */
  draw(room: string = this.home): string {
    return drawRoom(this.terrain(room), this.objects({ room }), BOT_ID);
  }

  /** The state of things, for a failure's message. */
  describe(): string {
    const { bucket, controlPoints, errors, logs } = this.bot;
    const rooms = this.bot.owned("controller").slice(0, 2);
    return [
      `Tick ${this.time}, bucket ${bucket}, ${controlPoints} control points, ${errors.length} uncaught errors.`,
      ...errors.slice(0, 2).map(({ time, text }) => `[${time}] error: ${text}`),
      ...logs.slice(-12).map(({ time, text }) => `[${time}] ${text}`),
      ...rooms.map(({ room, level, progress }) => `${room} at RCL${level} + ${progress}\n${this.draw(room)}`),
    ].join("\n");
  }

  /** The whole world as plain data, also written to `file` if one is given. Resuming it is a global reset. */
  save(file?: string): Checkpoint {
    const checkpoint = this.database.checkpoint();
    checkpoint.collections["users.code"] = checkpoint.collections["users.code"].filter(({ user }) => user !== BOT_ID);
    if (file) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify(checkpoint));
    }
    return checkpoint;
  }

  /** Frees the isolates. The world can still be read. */
  async close(): Promise<void> {
    if (running !== this) return;
    running = undefined;
    this.#server.stop();
    // Isolates are torn down on another thread.
    await sleep(30);
  }

  async #start(): Promise<void> {
    if (running !== this) throw new Error("This world is closed. Only the one created last can run.");
    if (!this.mapChanged) return;
    this.mapChanged = false;
    await this.#server.start({
      database: this.database,
      strictTimeout: this.#strictTimeout,
      onRun: (user, result, tickLimit) => this.#playerById(user).record(result, tickLimit),
      onMail: (user, text) => this.#playerById(user).mail.push({ time: this.time, text }),
    });
  }

  async #tick(): Promise<void> {
    await this.#start();
    if (this.time % REFRESH_TICKS === 1) this.#refreshNeighbours();
    await this.#server.tick();
    for (const hook of this.#hooks) await hook();
    // A tick never waits for anything, so without this no timer would fire and no Ctrl-C arrive until the run ends.
    await nextTurn();
  }

  #refreshNeighbours(): void {
    const owned = this.database.objects.find({ user: { $nin: [undefined, null, INVADER, SOURCE_KEEPER] } });
    const occupied = [...new Set(owned.map(({ room }) => room))].map(roomCoordinates);
    const open = this.database
      .collection("rooms")
      .find({ status: "normal" })
      .map(({ _id }) => _id);
    const isNear = (room: string) => occupied.some((other) => range(other, roomCoordinates(room)) <= REFRESH_RANGE);
    this.database.addMembers("activeRooms", open.filter(isNear));
  }

  #register(username: string, _id?: string): void {
    const users = this.database.collection<User>("users");
    if (users.find({ username }).length > 0) throw new Error(`The world already has a player ${username}.`);
    const usernameLower = username.toLowerCase();
    const account = { cpu: 20, cpuAvailable: 10_000, gcl: 0, money: 0, active: 0, rooms: [] };
    users.insert({ _id, username, usernameLower, ...account });
  }

  #playerById(id: string): Player {
    let player = this.#players.get(id);
    if (!player) {
      const host = {
        database: this.database,
        tick: () => this.#tick(),
        vm: (user: string) => (running === this ? this.#server.vm(user) : undefined),
        discardVm: (user: string) => this.#server.discardVm(user),
      };
      this.#players.set(id, (player = new Player(host, id)));
    }
    return player;
  }
}
