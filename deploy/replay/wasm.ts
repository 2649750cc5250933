import { createContext, Script } from "node:vm";
import type { Value } from "../../js/recording/format.ts";
import { start } from "../build/index.ts";
import type { Build } from "../build/kept.ts";
import { type Bridge, type Crash, type Ending, HUNG, type Machine, ownFrames, PATIENCE_SECONDS } from "./machine.ts";

const MOST_FRAMES = 100;
/** Only a script can be given a time limit. */
const GUARDED = new Script("work()");

export class WasmMachine implements Machine {
  readonly #exports: Record<string, ((...args: string[]) => string | undefined) | undefined>;
  readonly #memory: WebAssembly.Memory;
  readonly #context = createContext();
  #panic: string | undefined;

  constructor({ main, wasm, names }: Build, bridge: Bridge) {
    const functions = new Proxy(
      {},
      {
        get:
          (_, name: string) =>
          (...args: Value[]) =>
            this.#call(bridge, name, args),
      },
    );
    const started = start<Record<string, () => undefined>>(main, Buffer.concat([wasm, names]), functions);
    [this.#exports, this.#memory] = [started.exports, started.memory];
  }

  run(name: string, args: string[]): Ending {
    const work = this.#exports[name];
    if (!work) return { crash: { message: `this build has no export ${name}`, backtrace: [] } };
    const usual = Error.stackTraceLimit;
    Error.stackTraceLimit = MOST_FRAMES;
    try {
      this.#context.work = () => work(...args);
      return {
        result: GUARDED.runInContext(this.#context, { timeout: PATIENCE_SECONDS * 1000, displayErrors: false }),
      };
    } catch (error) {
      return { crash: this.#crash(error as NodeJS.ErrnoException) };
    } finally {
      Error.stackTraceLimit = usual;
    }
  }

  close(): void {}

  #call(bridge: Bridge, name: string, args: Value[]): Value | undefined {
    if (name === "panicked") this.#panic = String(args[0]);
    const copies = args.map((arg) => (ArrayBuffer.isView(arg) ? Array.from(arg as number[]) : (arg ?? null)));
    const { result, words, thrown } = bridge(name, copies);
    if (thrown !== undefined) throw Object.assign(new Error(thrown), { code: "THROWN" });
    const [address, capacity] = args.slice(-2) as number[];
    if (words && words.length <= capacity) new Uint32Array(this.#memory.buffer, address).set(words);
    return result;
  }

  #crash(error: NodeJS.ErrnoException): Crash {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return HUNG;
    const frames = [...(error.stack ?? "").matchAll(/^ +at (?:(.*) \()?wasm:.*(wasm-function\[\d+\])/gm)];
    const backtrace = ownFrames(frames.map(([, name, number]) => tidy(name ?? number)));
    return { message: this.#panic ?? (error.code === "THROWN" ? error.message : String(error)), backtrace };
  }
}

/** Without the module's name and the compiler's digests. */
function tidy(name: string): string {
  return name.replace(/^quartermaster\.wasm\.|::h[0-9a-f]{16}\b.*|\[[0-9a-f]{12,16}\]/g, "");
}
