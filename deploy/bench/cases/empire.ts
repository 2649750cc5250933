import type { World } from "../../engine/index.ts";
import type { Bench, Case, Figure } from "../case.ts";
import { mean } from "../cpu.ts";
import { keepAtHome, MEASURED_TICKS, stageEmpire, WARM_TICKS } from "../empire.ts";
import { WATCH_WASM_MEMORY, watchMemory } from "../footprint.ts";
import { measureStarts } from "../start.ts";

const EMPIRES = [
  { count: 10, cpu: 20 },
  { count: 1, cpu: 100 },
  { count: 10, cpu: 100 },
  { count: 30, cpu: 100 },
];
const TEN_BUDGETS: Record<string, number> = { total: 20, memoryMost: 250_000, wasmMemory: 48 * 2 ** 20, start: 200 };

async function measure(bench: Bench, world: World, count: number): Promise<Figure[]> {
  const [memory, points] = [watchMemory(world), world.bot.controlPoints];
  await bench.play(world, `measuring ${count}`, MEASURED_TICKS);
  const costs = world.bot.costs.slice(-MEASURED_TICKS);
  const usual = mean(costs.map(({ code }) => code));
  return [
    { key: "total", label: "Code and fees", value: mean(costs.map(({ code, fees }) => code + fees)), unit: "CPU" },
    { key: "code", label: "Code", value: usual, unit: "CPU" },
    { key: "bucket", label: "Bucket, at least", value: Math.min(...costs.map(({ bucket }) => bucket)), unit: "" },
    {
      key: "upgraded",
      label: "Upgraded by each",
      value: (world.bot.controlPoints - points) / MEASURED_TICKS / count,
      unit: "a tick",
    },
    ...memory.stop(),
    ...(await measureStarts(bench, world, usual ?? 0)),
  ];
}

export default {
  about: "1, 10 and 30 whole RCL8 colonies with two sources and 300,000 in Storage",
  long: true,
  colonies: Math.max(...EMPIRES.map(({ count }) => count)),
  async run(bench) {
    const all: Figure[] = [];
    for (const { count, cpu } of EMPIRES) {
      const world = await bench.world({ cpu, gcl: count, prelude: WATCH_WASM_MEMORY });
      await stageEmpire(world, count);
      if (cpu > 20) await keepAtHome(world);
      await bench.play(world, `warming up ${count}`, WARM_TICKS);
      for (const { key, label, ...figure } of await measure(bench, world, count)) {
        all.push({
          ...figure,
          key: `${key}${count}on${cpu}`,
          label: `${count} on ${cpu} CPU: ${label}`,
          budget: cpu === 20 ? TEN_BUDGETS[key] : undefined,
        });
      }
    }
    return all;
  },
} satisfies Case;
