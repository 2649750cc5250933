/** Decodes and compiles the wasm. Both are billed to the player, so each waits until the tick can pay for it. */

declare function require(name: string): Uint8Array<ArrayBuffer>;

/** CPU that a step wants to have left. It doubles after a step that was cut off. */
const FIRST_HEADROOM = 120;
const MOST_HEADROOM = 480;

let headroom = FIRST_HEADROOM;
let stepUnderWay = false;
let bytes: Uint8Array<ArrayBuffer> | undefined;
let compiled: WebAssembly.Module | undefined;

export function cpuLeft(): number {
  return Game.cpu.tickLimit - Game.cpu.getUsed();
}

function step<T>(work: () => T): T | undefined {
  if (stepUnderWay) headroom = Math.min(headroom * 2, MOST_HEADROOM);
  stepUnderWay = false;
  if (cpuLeft() < headroom) return undefined;
  stepUnderWay = true;
  const result = work();
  stepUnderWay = false;
  return result;
}

/** The module, once it is compiled and the tick has the CPU to start it. */
export function readyModule(): WebAssembly.Module | undefined {
  const decoded = (bytes ??= step(() => require("quartermaster")));
  if (decoded) compiled ??= step(() => new WebAssembly.Module(decoded));
  return step(() => compiled);
}
