// A shared machine's speed drifts by more than the effect that is sought, and rooms differ in what they cost. So the
// empires take turns tick by tick, and the thirty rooms are also played as three empires of ten.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { progress, step } from "../../cli/progress.ts";
import type { TickCost } from "../../engine/index.ts";
import type { Case, Figure } from "../case.ts";
import { mean } from "../cpu.ts";
import type { Order, Reply } from "../empire-process.ts";
import { MEASURED_TICKS, WARM_TICKS } from "../empire.ts";

const EMPIRES = [
  { count: 1, first: 0 },
  { count: 10, first: 0 },
  { count: 10, first: 10 },
  { count: 10, first: 20 },
  { count: 30, first: 0 },
];

type Played = (typeof EMPIRES)[number] & { child: ChildProcess; ended: AbortSignal; costs: TickCost[] };

function launch(empire: (typeof EMPIRES)[number]): Played {
  const [child, end] = [fork(join(import.meta.dirname, "../empire-process.ts")), new AbortController()];
  child.on("exit", (code) => end.abort(new Error(`The empire of ${empire.count} ended with code ${code}.`)));
  return { ...empire, child, ended: end.signal, costs: [] };
}

async function play({ child, ended, count }: Played, order: Order): Promise<TickCost> {
  child.send(order);
  const [{ cost, problems }] = (await once(child, "message", { signal: ended })) as [Reply];
  if (!cost || problems.length > 0) throw new Error(`The empire of ${count} failed: ${problems.join("; ")}`);
  return cost;
}

async function takeTurns(empires: Played[]): Promise<void> {
  const bar = progress("scaling: measuring", MEASURED_TICKS);
  try {
    for (let tick = 1; tick <= MEASURED_TICKS; tick++) {
      for (const empire of empires) empire.costs.push(await play(empire, { ticks: 1 }));
      bar.update(tick);
    }
  } finally {
    bar.stop();
  }
}

/** Each size may cost at most what the size before it does for each colony. */
function figures(empires: Played[]): Figure[] {
  let budget: number | undefined;
  return [...Map.groupBy(empires, ({ count }) => count)].flatMap(([count, group]): Figure[] => {
    const costs = group.flatMap((empire) => empire.costs);
    const each = (part: "code" | "fees") => (mean(costs.map((cost) => cost[part])) ?? 0) / count;
    const total = { value: each("code") + each("fees"), budget };
    budget = total.value;
    return [
      { key: `code${count}`, label: `${count}: Code, for each colony`, value: each("code"), unit: "CPU" },
      { key: `total${count}`, label: `${count}: Code and fees, for each colony`, ...total, unit: "CPU" },
    ];
  });
}

export default {
  about: "the CPU of one colony among 1, 10 and 30 at RCL8, played in turns",
  long: true,
  async run({ modules }) {
    const empires = EMPIRES.map(launch);
    const warm = ({ count, first }: Played): Order => ({ empire: { modules, count, first }, ticks: WARM_TICKS });
    try {
      await step("scaling: warming up", () => Promise.all(empires.map((empire) => play(empire, warm(empire)))));
      await takeTurns(empires);
      return figures(empires);
    } finally {
      for (const { child } of empires) child.kill();
    }
  },
} satisfies Case;
