import { cpus, loadavg } from "node:os";
import type { Modules } from "../build/modules.ts";
import { progress } from "../cli/progress.ts";
import { World } from "../engine/index.ts";
import type { Bench, Figure, Setup } from "./case.ts";
import race from "./cases/race.ts";
import { statsOf } from "./cpu.ts";
import type { NamedCase } from "./registry.ts";
import type { Rival } from "./rivals.ts";

export interface CaseResult {
  about: string;
  figures: Record<string, Omit<Figure, "key">>;
  /** Uncaught errors and faults, which make the figures worthless. */
  problems: string[];
}

export interface Results {
  /** `load` is the five-minute load average at the end of the run. */
  machine: { processor: string; cores: number; node: string; load: number };
  setup: Setup;
  cases: Record<string, CaseResult>;
  /** The race of each other bot. */
  rivals: (CaseResult & { name: string })[];
}

export async function runCases(
  cases: NamedCase[],
  setup: Setup,
  modules: Modules,
  others: Rival[] = [],
): Promise<Results> {
  const results: Results["cases"] = {};
  for (const found of cases) results[found.name] = await runCase(found, setup, modules);
  const rivals: Results["rivals"] = [];
  for (const { name, modules: theirs } of others)
    rivals.push({ name, ...(await runCase({ ...race, name }, setup, theirs)) });
  const cores = cpus();
  const machine = { processor: cores[0].model.trim(), cores: cores.length, node: process.version, load: loadavg()[1] };
  return { machine, setup, cases: results, rivals };
}

async function runCase({ name, about, run }: NamedCase, setup: Setup, modules: Modules): Promise<CaseResult> {
  const worlds: World[] = [];
  const bench: Bench = {
    setup,
    modules,
    async world(options) {
      const world = await World.create({ code: modules, map: setup.map, cpu: setup.cpu, ...options });
      worlds.push(world);
      return world;
    },
    play: (world, what, ticks, done) => play(world, `${name}: ${what}`, ticks, done),
  };
  const figures = await run(bench);
  await worlds.at(-1)?.close();
  const entries = figures.map(({ key, value, ...rest }) => [
    key,
    { value: value && Number(value.toFixed(4)), ...rest },
  ]);
  return { about, figures: Object.fromEntries(entries), problems: worlds.flatMap(problemsOf) };
}

async function play(world: World, label: string, ticks: number, done = () => false): Promise<void> {
  const bar = progress(label, ticks);
  try {
    for (let played = 1; played <= ticks && !done(); played++) {
      await world.run();
      bar.update(played);
    }
  } finally {
    bar.stop();
  }
}

export function problemsOf(world: World): string[] {
  const { bot } = world;
  const [first] = bot.errors;
  const faults = (statsOf(world).faults as { total?: number } | undefined)?.total;
  return [
    ...(first ? [`${bot.errors.length} uncaught errors, from tick ${first.time}: ${first.text.split("\n")[0]}`] : []),
    ...(faults ? [`${faults} traps or timeouts`] : []),
  ];
}
