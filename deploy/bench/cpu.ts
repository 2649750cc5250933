// CPU figures for the cases. Code CPU is a tick's CPU less the 0.2 that each intent costs.
import type { TickCost, World } from "../engine/index.ts";
import type { Figure } from "./case.ts";

/** The stages that only keep the bot's own books. Leases are asked for in `requests`, and given in `governor`. */
const OVERHEAD_STAGES = ["governor", "requests", "stats"];
const OVERHEAD_BUDGET = 0.15;
/** For one colony in peace, which is what every case plays. */
const DEFENSE_STAGES = ["defense", "towers"];
const DEFENSE_BUDGET = 0.03;
const NETWORK_BUDGET = 0.1;

/** `Memory.stats` is at most this old. */
const STATS_TICKS = 10;

/** Another bot's raw memory need not be JSON. */
export function statsOf({ bot }: World): Record<string, unknown> {
  try {
    return bot.stats;
  } catch {
    return {};
  }
}

export function mean(values: number[]): number | null {
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null;
}

export function quantile(values: number[], share: number): number | null {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? null;
}

/** `budget` applies to the mean, which is what the bucket pays. */
export function codeFigures(costs: TickCost[], budget?: number): Figure[] {
  const code = costs.map((cost) => cost.code);
  return [
    { key: "code", label: "Code, mean", value: mean(code), unit: "CPU", budget },
    { key: "codeMedian", label: "Code, median", value: quantile(code, 0.5), unit: "CPU" },
    { key: "code99", label: "Code, 99th percentile", value: quantile(code, 0.99), unit: "CPU" },
    { key: "codeMost", label: "Code, dearest tick", value: quantile(code, 1), unit: "CPU" },
  ];
}

/** Watches a world from now until `stop`, which returns its CPU, its creeps and the CPU of each stage. */
export function watchCpu(world: World): { stop(budget?: number): Figure[] } {
  const first = world.bot.costs.length;
  const creeps: number[] = [];
  const stages = new Map<string, number[]>();
  const unhook = world.onTick(() => {
    if (world.time % STATS_TICKS !== 0) return;
    creeps.push(world.bot.creeps().length);
    const cpu = statsOf(world).cpu as { stages?: Record<string, number> } | undefined;
    for (const [stage, used] of Object.entries(cpu?.stages ?? {})) {
      if (!stages.has(stage)) stages.set(stage, []);
      stages.get(stage)?.push(used);
    }
  });
  return {
    stop(budget) {
      unhook();
      const costs = world.bot.costs.slice(first);
      const [code, crowd] = [mean(costs.map((cost) => cost.code)), mean(creeps)];
      const leastBucket = costs.reduce((least, { bucket }) => Math.min(least, bucket), world.bot.bucket);
      return [
        { key: "creeps", label: "Creeps, mean", value: crowd, unit: "" },
        ...codeFigures(costs, budget),
        { key: "codePerCreep", label: "Code, for each creep", value: code && crowd ? code / crowd : null, unit: "CPU" },
        { key: "fees", label: "Intent fees, mean", value: mean(costs.map(({ fees }) => fees)), unit: "CPU" },
        { key: "bucket", label: "Bucket, at least", value: leastBucket, unit: "" },
        ...stageFigures(stages, creeps.length),
      ];
    },
  };
}

/** These are the bot's own readings, which include intent fees. A stage that a sample leaves out cost nothing. */
function stageFigures(stages: Map<string, number[]>, samples: number): Figure[] {
  const cost = (stage: string) => (stages.get(stage) ?? []).reduce((sum, used) => sum + used, 0) / samples;
  const total = (names: string[]) => (stages.size > 0 ? names.reduce((sum, stage) => sum + cost(stage), 0) : null);
  return [
    ...[...stages.keys()]
      .filter((stage) => cost(stage) > 0)
      .map((stage): Figure => {
        return { key: `stage.${stage}`, label: `Stage ${stage}, with fees`, value: cost(stage), unit: "CPU" };
      }),
    {
      key: "overhead",
      label: "CPU budgeting and stats",
      value: total(OVERHEAD_STAGES),
      unit: "CPU",
      budget: OVERHEAD_BUDGET,
    },
    { key: "defense", label: "Defense in peace", value: total(DEFENSE_STAGES), unit: "CPU", budget: DEFENSE_BUDGET },
    { key: "network", label: "The logistics network", value: total(["network"]), unit: "CPU", budget: NETWORK_BUDGET },
  ];
}
