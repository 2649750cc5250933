// The bundled loader in a context of its own, with a few lines in place of the game and of the wasm.
import { createContext, runInContext } from "node:vm";
import { bundle } from "../../deploy/build/bundle.ts";

export const MEMORY_LIMIT = 2 * 1024 * 1024;

/** The part of js/bridge that needs no game. */
export interface Bridge {
  readSection(name: string, expendable: boolean): string | undefined;
  writeSection(name: string, text: string): void;
  setAside(name: string, cause: string): void;
  defineStats(paths: string): void;
  writeStats(text: string): void;
  panicked(message: string): void;
}

export interface Fault {
  tick: number;
  timeout: boolean;
  marker: [number, number];
  message: string;
}

const MAIN = await bundle("const wasm_bindgen = standIn(bridge);");

/** As the engine does it: parsed on first use, and written back at the end of the tick unless raw memory was set. */
const LAZY_MEMORY = `Object.defineProperty(global, "Memory", { configurable: true, get() {
  const value = (RawMemory._parsed = JSON.parse(RawMemory.get() || "{}"));
  Object.defineProperty(global, "Memory", { configurable: true, value });
  return value;
} })`;

export class Loader {
  raw: string;
  time = 0;
  tickLimit = 500;
  writes = 0;
  readonly logs: string[] = [];
  /** What each instance was told of its forerunners. */
  readonly boots: Fault[][] = [];
  /** What the wasm does in a tick and in a console command. */
  onTick: (bridge: Bridge, mark: (...marker: [number, number]) => void) => void = () => {};
  onCommand: (bridge: Bridge, name: string, args: unknown[]) => string = () => "done";
  /** The game's `require` of the wasm: an empty module. */
  load = (): Uint8Array => Buffer.from("0061736d01000000", "hex");
  readonly #context = createContext({ module: {}, console: { log: (line: string) => this.logs.push(line) } });

  constructor(raw = "") {
    this.raw = raw;
    Object.assign(this.#context, { require: () => this.load(), standIn: (bridge: Bridge) => this.#wasm(bridge) });
    this.evaluate("Room = Creep = RoomObject = RoomPosition = class {}");
    this.evaluate(`global = globalThis; (() => {${MAIN}})()`);
  }

  get memory(): Record<string, any> {
    return JSON.parse(this.raw);
  }

  evaluate(code: string, timeout?: number): unknown {
    return runInContext(code, this.#context, { timeout });
  }

  /** Runs the loop, then the console lines, and returns their replies. */
  tick(lines: string[] = [], timeout?: number): unknown[] {
    const rawMemory = {
      _parsed: undefined as unknown,
      get: () => this.raw,
      set: (text: string) => {
        if (text.length > MEMORY_LIMIT) throw new Error("Raw memory length exceeded 2 MB limit");
        [this.raw, rawMemory._parsed] = [text, undefined];
        this.writes++;
      },
    };
    const game = { time: ++this.time, creeps: { bob: {} }, cpu: { tickLimit: this.tickLimit, getUsed: () => 0 } };
    Object.assign(this.#context, { Game: game, RawMemory: rawMemory });
    this.evaluate(LAZY_MEMORY);
    this.evaluate("module.exports.loop()", timeout);
    const replies = lines.map((line) => this.evaluate(line));
    if (rawMemory._parsed) this.raw = JSON.stringify(rawMemory._parsed);
    return replies;
  }

  /** Runs one tick in which the wasm does this. */
  once(work: Loader["onTick"]): void {
    const usual = this.onTick;
    this.onTick = work;
    this.tick();
    this.onTick = usual;
  }

  #wasm(bridge: Bridge): object {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const mark = (...marker: number[]) => new Uint32Array(memory.buffer).set(marker, 2);
    return {
      initSync: () => ({ memory }),
      marker_address: () => 8,
      boot: (faults: string) => this.boots.push(JSON.parse(faults)),
      run_tick: () => this.onTick(bridge, mark),
      command: (name: string, args: string) => this.onCommand(bridge, name, JSON.parse(args)),
      command_names: () => "help,status",
    };
  }
}
