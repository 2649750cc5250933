/** Keeps one healthy wasm instance running, and replaces it when it traps, hangs or holds outdated Memory. */

import { sweepHandles } from "./bridge/handles.ts";
import { type Fault, Instance } from "./instance.ts";
import { editedMemory, hideMemory, showMemory } from "./memory/global.ts";
import { Sections } from "./memory/sections.ts";
import { readyModule } from "./module.ts";
import { Recorder } from "./recording/index.ts";
import { settleSegments } from "./segments.ts";

const ATTEMPTS_PER_TICK = 4;
const MOST_PENDING_FAULTS = 32;

const sections = new Sections();
const recorder = new Recorder();
let instance: Instance | undefined;
/** Faults that no instance has recorded yet. */
let pending: Fault[] = [];

function retire(error?: unknown): void {
  const fault = instance?.fault(error);
  instance = undefined;
  if (!fault) return;
  pending = [...pending, fault].slice(-MOST_PENDING_FAULTS);
  if (recorder.fail(fault)) fault.recorded = true;
}

function start(): Instance | undefined {
  const module = readyModule();
  if (!module) return undefined;
  const fresh = new Instance(module, sections, recorder);
  recorder.beginInstance(pending, () => fresh.record());
  instance = fresh;
  instance.call((wasm) => wasm.boot(JSON.stringify(pending)));
  pending = [];
  return instance;
}

/** Returns false when the tick trapped, and a new instance should take it up. */
function attemptTick(): boolean {
  try {
    (instance ?? start())?.call((wasm) => wasm.run_tick());
    return true;
  } catch (error) {
    // Without an instance the module itself is missing or refused, which only the player can mend.
    if (!instance) throw error;
    retire(error);
    return false;
  }
}

export function runTick(): void {
  if (instance?.busySince !== undefined) retire();
  if (sections.absorb(RawMemory.get())) instance = undefined;
  if (recorder.beginTick()) instance = undefined;
  sections.sweepCreeps();
  sweepHandles();
  hideMemory();
  try {
    for (let attempt = 1; !attemptTick() && attempt < ATTEMPTS_PER_TICK; attempt++);
  } finally {
    sections.flush();
    showMemory();
    recorder.endTick(() => instance?.call((wasm) => wasm.lose_recording()));
    settleSegments();
  }
}

export function commandNames(): string[] | undefined {
  return instance?.call((wasm) => wasm.command_names()).split(",");
}

/** Runs a console command, after the tick's loop. */
export function runCommand(name: string, args: string): string {
  if (sections.absorb(editedMemory())) instance = undefined;
  showMemory();
  if (!instance) return "Quartermaster is starting or loading edited Memory. Try again in the next tick.";
  try {
    const reply = instance.call((wasm) => wasm.command(name, args));
    sections.flush();
    return reply;
  } catch (error) {
    retire(error);
    return `The command failed, and the bot restarts in the next tick: ${pending.at(-1)?.message}`;
  }
}
