import { nextRandom } from "../random.ts";
import type { RoomObject } from "../types.ts";
import type { Reference, RuntimeData, Vm } from "./api.ts";
import {
  acceptJson,
  defineConstantsOnce,
  leaveOutHoles,
  leaveOutWaits,
  raiseTimeout,
  seedRandom,
  supportSim,
} from "./in-isolate.ts";

/** The room whose coordinates the engine gives to `sim`. */
export const SIM_CORNER = "W127N127";

/** Four times what the engine ever allows a tick, since a busy machine leaves a script waiting for a core. */
const LONGEST_TICK = 2000;

export interface IsolateOptions {
  seed: number;
  hasSim: boolean;
  strictTimeout: boolean;
}

function runInRuntime(vm: Vm, hook: (...args: never[]) => void, ...args: unknown[]): void {
  vm.evalFn(`() => (${hook})(${args.join(", ")})`);
}

/** Sets up a new isolate before its first tick. */
export function prepareIsolate(vm: Vm, { seed, hasSim, strictTimeout }: IsolateOptions): void {
  runInRuntime(vm, seedRandom, nextRandom, seed);
  if (hasSim) runInRuntime(vm, supportSim, JSON.stringify(SIM_CORNER));
  if (!strictTimeout) runInRuntime(vm, raiseTimeout, LONGEST_TICK);
}

/**
 * Replaces how the driver starts a tick in this isolate. The driver clones all data, the code included, and runs the
 * script on another thread. This passes JSON, of which most is cached, and stays on the thread.
 */
export function shortenStart(vm: Vm, currentData: () => RuntimeData): void {
  runInRuntime(vm, acceptJson);
  runInRuntime(vm, leaveOutHoles);
  runInRuntime(vm, defineConstantsOnce);
  const start = vm.context.evalSync("globalThis._start", { reference: true }) as Reference;
  vm.context.evalSync("delete globalThis._start", {});

  let hasCode = false;
  vm.start = {
    apply() {
      const { userCode, roomObjects, userObjects: _derived, userMemory, ...rest } = currentData();
      const run = start.applySync(undefined, [
        hasCode ? "" : JSON.stringify(userCode),
        JSON.stringify({ ...rest, userMemory: { ...userMemory, data: "" } }),
        `[${Object.values(roomObjects).map(jsonOf).join()}]`,
        userMemory.data,
      ]) as Reference;
      hasCode = true;
      return { apply: () => run.applySync(undefined, []), release: () => run.release() };
    },
  };
}

/** Keeps other processes' load out of the script's CPU. It needs `shortenStart`, which keeps it on this thread. */
export function useThreadClock(vm: Vm): void {
  vm.context.global.setSync("_threadTime", threadTime);
  runInRuntime(vm, leaveOutWaits);
}

function threadTime(): number {
  // Linux brings a thread's own figure up to date only every few milliseconds, or when the process's is read.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

const jsonByObject = new WeakMap<RoomObject, string>();

/** Stored objects are replaced when they change, so their text never goes stale. */
function jsonOf(object: RoomObject): string {
  let json = jsonByObject.get(object);
  if (json === undefined) jsonByObject.set(object, (json = JSON.stringify(object)));
  return json;
}
