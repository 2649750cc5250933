// What the bot holds and how often it crosses between JavaScript and wasm. Both are seen from a prelude, so that the
// bot itself carries no counters.
import type { World } from "../engine/index.ts";
import type { Bench, Figure } from "./case.ts";

/** The heap holds garbage too, so its figure is the least reading of this many last ticks and one after a collection. */
const HEAP_TICKS = 500;
const SETTLING_TICKS = 50;
const COUNTED_TICKS = 200;

/** The prelude that `watchMemory` needs. It costs nothing in a tick. */
export const WATCH_WASM_MEMORY = `
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      globalThis.wasmMemory = instance.exports.memory;
      return instance;
    },
  });`;

const COUNT_CROSSINGS = `
  globalThis.crossings = { in: 0, out: 0 };
  const counting = (members, way) => Object.fromEntries(Object.entries(members).map(([name, member]) =>
    [name, typeof member === "function" ? (...args) => (crossings[way]++, member(...args)) : member]));
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      const counted = Object.entries(imports).map(([name, members]) => [name, counting(members, "out")]);
      return { exports: counting(new Instance(module, Object.fromEntries(counted)).exports, "in") };
    },
  });`;

/** Watches a world from now until `stop`, which returns the sizes of Memory, the heap and the wasm's memory. */
export function watchMemory(world: World): { stop(): Figure[] } {
  const heaps: number[] = [];
  let mostMemory = 0;
  const unhook = world.onTick(() => {
    heaps.push(world.bot.heap?.used_heap_size ?? Infinity);
    if (heaps.length > HEAP_TICKS) heaps.shift();
    mostMemory = Math.max(mostMemory, world.bot.rawMemory.length);
  });
  return {
    stop() {
      unhook();
      world.bot.collectGarbage();
      heaps.push(world.bot.heap?.used_heap_size ?? Infinity);
      // A bot that halts or overflows its heap may end with no isolate.
      const wasm =
        world.bot.heap === undefined
          ? null
          : world.bot.evaluate<number | null>("globalThis.wasmMemory?.buffer.byteLength ?? null");
      return [
        { key: "memory", label: "Memory, at the end", value: world.bot.rawMemory.length, unit: "characters" },
        { key: "memoryMost", label: "Memory, at most", value: mostMemory, unit: "characters" },
        { key: "heap", label: "JavaScript heap", value: Math.min(...heaps), unit: "bytes" },
        { key: "wasmMemory", label: "Wasm memory", value: wasm, unit: "bytes" },
      ];
    },
  };
}

/** Counting slows the bot down and needs a global reset, so it comes after all else that a case measures. */
export async function countCrossings({ play }: Bench, world: World): Promise<Figure[]> {
  const read = () => world.bot.evaluate<{ in: number; out: number }>("crossings");
  world.bot.configure({ prelude: COUNT_CROSSINGS });
  await world.run(SETTLING_TICKS);
  const before = read();
  await play(world, "counting calls", COUNTED_TICKS);
  const perTick = (way: "in" | "out") => (read()[way] - before[way]) / COUNTED_TICKS;
  return [
    { key: "callsOut", label: "Calls from wasm to JavaScript", value: perTick("out"), unit: "a tick" },
    { key: "callsIn", label: "Calls from JavaScript to wasm", value: perTick("in"), unit: "a tick" },
  ];
}
