import { setFlagsFromString } from "node:v8";
import type { Modules } from "../build/modules.ts";
import type { HeapStatistics, Intents, RunResult, Vm } from "./official/api.ts";
import { C } from "./official/constants.ts";
import { withPrelude } from "./prelude.ts";
import type { Database } from "./storage/database.ts";
import { copy, type Fields } from "./storage/documents.ts";
import type { RoomObject, User } from "./types.ts";

export interface PlayerOptions {
  /** The text of `main`, or all modules. Without code a player stands still. */
  code?: string | Modules;
  /** JavaScript that runs before `main` after each global reset. See prelude.ts for its helpers. */
  prelude?: string;
  /** The CPU limit, 20 by default. */
  cpu?: number;
  /** 10,000 by default. A new account on a real server has 0. */
  bucket?: number;
  /** The global control level, 1 by default. */
  gcl?: number;
  /** Control points past the start of that level. */
  gclProgress?: number;
}

export interface Message {
  time: number;
  text: string;
}

export interface TickCost {
  time: number;
  /** CPU spent in the script, unrounded. */
  code: number;
  /** The 0.2 CPU that each intent costs. */
  fees: number;
  /** The bucket after the tick. */
  bucket: number;
}

/** What a player needs from its world. */
export interface PlayerHost {
  database: Database;
  tick(): Promise<void>;
  vm(user: string): Vm | undefined;
  discardVm(user: string): void;
}

/** The engine allows a script 5 ms beyond its tick limit, and never less than 30. */
const allowance = (tickLimit: number): number => Math.max(30, tickLimit + 5);

/** An account: its code, Memory and CPU, and a record of all that it has said and done. */
export class Player {
  readonly id: string;
  /** `console.log` lines, before the client's HTML escaping. `unsafe` marks those of `logUnsafe`. */
  readonly logs: (Message & { unsafe: boolean })[] = [];
  /** Uncaught errors and timeouts, and ticks that the server refused to run. */
  readonly errors: Message[] = [];
  /** What the script passed to `Game.notify`. */
  readonly notifications: Message[] = [];
  /** What the game itself mailed, such as news of an attack. */
  readonly mail: Message[] = [];
  /** One entry for each tick in which the script ran. */
  readonly costs: TickCost[] = [];
  /** Ticks that used more CPU than a real server would have let them finish. See `strictTimeout`. */
  readonly overruns: TickCost[] = [];
  /** The last tick's orders, as `intents[room][objectId][action]`. */
  intents: Intents = {};
  readonly #host: PlayerHost;
  #last: RunResult = {};
  #code: Modules = {};
  #parsed = { text: "", value: {} };

  constructor(host: PlayerHost, id: string) {
    this.#host = host;
    this.id = id;
  }

  get name(): string {
    return this.#user.username;
  }

  get bucket(): number {
    return this.#user.cpuAvailable;
  }

  set bucket(cpuAvailable: number) {
    this.patch({ cpuAvailable });
  }

  /** Control points earned since the account was made, not counting a staged GCL. */
  get controlPoints(): number {
    return this.#user.gcl - Number(this.#user.stagedGcl ?? 0);
  }

  get rawMemory(): string {
    return String(this.#host.database.env[`memory:${this.id}`] ?? "");
  }

  set rawMemory(text: string) {
    this.#host.database.env[`memory:${this.id}`] = text;
  }

  /** Memory, parsed. Changing the result changes nothing: use `editMemory`. */
  get memory(): Fields {
    const text = this.rawMemory;
    if (this.#parsed.text !== text) this.#parsed = { text, value: JSON.parse(text || "{}") };
    return this.#parsed.value;
  }

  /** `Memory.stats`, or an empty object before there is one. */
  get stats(): Fields {
    return (this.memory.stats ?? {}) as Fields;
  }

  /** Memory segments by number. They can be written here too. */
  get segments(): Record<number, string> {
    return (this.#host.database.env[`memorySegments:${this.id}`] ??= {}) as Record<number, string>;
  }

  /** All log lines as one text, for `assert.match`. */
  get log(): string {
    return this.logs.map(({ text }) => text).join("\n");
  }

  /** The isolate's heap statistics, or undefined when no isolate runs. */
  get heap(): HeapStatistics | undefined {
    return this.#host.vm(this.id)?.isolate.getHeapStatisticsSync();
  }

  /** Frees the isolate's garbage, free of charge. V8 by itself may leave it for hundreds of ticks. */
  collectGarbage(): void {
    const isolate = this.#host.vm(this.id)?.isolate;
    // The flag gives `gc` to contexts that are made while it is set, and the player's own must not have it.
    setFlagsFromString("--expose-gc");
    const context = isolate?.createContextSync();
    setFlagsFromString("--no-expose-gc");
    context?.evalSync("gc()");
    context?.release();
  }

  /** The player's objects of a type, in one room or in all. */
  owned(type: string, room?: string): RoomObject[] {
    return copy(this.#host.database.objects.find({ user: this.id, type, ...(room && { room }) }));
  }

  /** The player's creeps, without those that are still being spawned. */
  creeps(room?: string): RoomObject[] {
    return this.owned("creep", room).filter((creep) => !creep.spawning);
  }

  /** The shapes drawn in the last tick, in a room, on the `"map"`, or by default for all rooms. */
  visuals(room: string = ""): Fields[] {
    return (this.#last.visual?.[room] ?? "").split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  }

  editMemory(edit: (memory: Fields) => void): void {
    const memory = copy(this.memory);
    edit(memory);
    this.rawMemory = JSON.stringify(memory);
  }

  /** Changes what is given and keeps the rest. New code or a new prelude causes a global reset, as an upload does. */
  configure({ code, prelude, cpu, bucket, gcl, gclProgress = 0 }: PlayerOptions): void {
    this.patch({ cpu, cpuAvailable: bucket });
    if (gcl !== undefined) {
      const points = Math.ceil(C.GCL_MULTIPLY * (gcl - 1) ** C.GCL_POW + gclProgress);
      this.patch({ gcl: points, stagedGcl: points - this.controlPoints });
    }
    if (code === undefined && prelude === undefined) return;
    if (code !== undefined) this.#code = typeof code === "string" ? { main: code } : code;
    const modules = prelude ? withPrelude(this.#code, prelude) : this.#code;
    this.#host.database.collection("users.code").insert({ _id: this.id, user: this.id, activeWorld: true, modules });
    this.globalReset();
  }

  /** Sets fields of the account's record, such as `money` (in thousandths of a credit). */
  patch(fields: Fields): void {
    this.#host.database.collection("users").update(this.id, { $set: fields });
  }

  globalReset(): void {
    this.#host.discardVm(this.id);
  }

  /** Types a line into the console, runs one tick, and returns the reply. Throws if the line or the loop throws. */
  async console(expression: string): Promise<string> {
    const queue = this.#host.database.collection("users.console");
    const line = queue.insert({ user: this.id, expression });
    this.#last = {};
    await this.#host.tick();
    queue.remove(line._id);
    const reply = this.#last.console?.results.at(-1);
    if (reply === undefined)
      throw new Error(`${expression} got no reply: ${this.#last.error || "the script did not run"}`);
    return reply;
  }

  /** Evaluates JavaScript in the isolate now, between ticks and free of charge, and returns a copy of its value. */
  evaluate<T>(code: string): T {
    const vm = this.#host.vm(this.id);
    if (!vm) throw new Error(`${this.name} has no isolate yet. Run a tick first, or use a prelude.`);
    return vm.context.evalSync(code, { copy: true }) as T;
  }

  /** Called by the world with the outcome of the player's script. */
  record(result: RunResult, tickLimit: number): void {
    const time = this.#host.database.time;
    const { notify, ...intents } = result.intents ?? {};
    this.#last = result;
    this.intents = intents;
    // The engine loses the text of a thrown value that is no Error.
    if (result.error || result.type === "error")
      this.errors.push({ time, text: String(result.error || "a throw with no message") });
    for (const { message, escape } of result.console?.log ?? [])
      this.logs.push({ time, text: message, unsafe: !escape });
    for (const { message } of Object.values(notify ?? {})) this.notifications.push({ time, text: String(message) });
    if (result.usedCleanTime === undefined) return;
    const cost = { time, code: result.usedCleanTime, fees: result.intentsCpu ?? 0, bucket: this.bucket };
    this.costs.push(cost);
    if (cost.code > allowance(tickLimit)) this.overruns.push(cost);
  }

  get #user(): User {
    return this.#host.database.collection<User>("users").get(this.id) as User;
  }
}
