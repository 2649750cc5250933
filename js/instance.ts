// The isolate has no TextEncoder or TextDecoder, and the glue needs both.
import "fastestsmallesttextencoderdecoder";
import createGlue, { type Bindings } from "quartermaster:glue";
import { type Client, createBridge } from "./bridge/index.ts";
import { wellFormed } from "./bridge/players.ts";
import type { Sections } from "./memory/sections.ts";
import type { Recorder } from "./recording/index.ts";
import { Tape } from "./recording/tape.ts";

/** What the loader knows of a failure. `Report` in `src/kernel/faults/mod.rs` reads it. */
export interface Fault {
  tick: number;
  timeout: boolean;
  marker: [number, number];
  message: string;
  recorded?: boolean;
}

const MESSAGE_LIMIT = 300;

/** One life of the wasm module. After a trap or a timeout it is never called again. */
export class Instance implements Client {
  /** The tick in which a call began and has not returned. Still set in a later tick, it means a timeout. */
  busySince: number | undefined;
  private readonly bridge: object;
  private readonly bindings: Bindings;
  private readonly memory: WebAssembly.Memory;
  private readonly markerIndex: number;
  private words = new Uint32Array(0);
  private panic: string | undefined;

  constructor(module: WebAssembly.Module, sections: Sections, recorder: Recorder) {
    this.bridge = createBridge(this, sections, recorder);
    this.bindings = createGlue(this.bridge);
    this.memory = this.bindings.initSync({ module }).memory;
    this.markerIndex = this.bindings.marker_address() >>> 2;
  }

  heap(): Uint32Array {
    // Growing the memory empties every older view of it.
    if (this.words.length === 0) this.words = new Uint32Array(this.memory.buffer);
    return this.words;
  }

  panicked(message: string): void {
    this.panic = message;
  }

  record(): Tape {
    return new Tape(this.bindings, this.bridge);
  }

  call<T>(work: (bindings: Bindings) => T): T {
    this.busySince = Game.time;
    const result = work(this.bindings);
    this.busySince = undefined;
    return result;
  }

  /** Describes the call that did not return. Without an error it timed out. */
  fault(error?: unknown): Fault {
    const [stage = 0, subject = 0] = this.heap().subarray(this.markerIndex, this.markerIndex + 2);
    const timeout = error === undefined;
    const message = timeout ? "ran out of CPU time" : (this.panic ?? String(error));
    // Cutting may split a surrogate pair.
    const short = wellFormed(message.slice(0, MESSAGE_LIMIT));
    return { tick: this.busySince ?? Game.time, timeout, marker: [stage, subject], message: short };
  }
}
