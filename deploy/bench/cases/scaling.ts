// A shared machine's speed drifts by more than the effect that is sought, and rooms differ in what they cost. So the
// same rooms are played as one empire and as several smaller ones, which all take turns tick by tick.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { progress, step } from "../../cli/progress.ts";
import type { TickCost } from "../../engine/index.ts";
import type { Bench, Case, Figure } from "../case.ts";
import { mean } from "../cpu.ts";
import type { Order, Reply } from "../empire-process.ts";
import { MEASURED_TICKS, WARM_TICKS } from "../empire.ts";

const STEPS = [
  { whole: 10, part: 1 },
  { whole: 30, part: 10 },
];

interface Played {
  count: number;
  first: number;
  child: ChildProcess;
  ended: AbortSignal;
  costs: TickCost[];
}

function launch(count: number, first: number): Played {
  const [child, end] = [fork(join(import.meta.dirname, "../empire-process.ts")), new AbortController()];
  child.on("exit", (code) => end.abort(new Error(`The empire of ${count} ended with code ${code}.`)));
  return { count, first, child, ended: end.signal, costs: [] };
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

/** What some empires cost together. */
function figures(empires: Played[], budget?: number): [Figure, Figure, Figure] {
  const sum = (part: "code" | "fees") =>
    empires.reduce((total, { costs }) => total + (mean(costs.map((cost) => cost[part])) ?? 0), 0);
  const shape = [empires.length, empires[0]?.count];
  const figure = (key: string, label: string, value: number): Figure => {
    return { key: key + shape.join("x"), label: `${shape.join(" × ")}: ${label}`, value, unit: "CPU" };
  };
  return [
    { ...figure("total", "Code and fees", sum("code") + sum("fees")), budget },
    figure("code", "Code", sum("code")),
    figure("fees", "Intent fees", sum("fees")),
  ];
}

/** One empire may cost at most what its rooms do as smaller ones. */
async function compare({ modules, setup }: Bench, { whole, part }: (typeof STEPS)[number]): Promise<Figure[]> {
  const joined = launch(whole, 0);
  const parts = Array.from({ length: whole / part }, (_, index) => launch(part, index * part));
  const all = [joined, ...parts];
  const warm = ({ count, first }: Played): Order => ({
    empire: { modules, map: setup.map, count, first },
    ticks: WARM_TICKS,
  });
  try {
    await step(`scaling: warming up ${whole}`, () => Promise.all(all.map((empire) => play(empire, warm(empire)))));
    await takeTurns(all);
    const apart = figures(parts);
    return [...apart, ...figures([joined], apart[0].value ?? undefined)];
  } finally {
    for (const { child } of all) child.kill();
  }
}

export default {
  about: "the same RCL8 colonies as one empire and as several: 10 against 10 × 1, and 30 against 3 × 10",
  long: true,
  colonies: Math.max(...STEPS.map(({ whole }) => whole)),
  async run(bench) {
    const all: Figure[] = [];
    for (const sizes of STEPS) all.push(...(await compare(bench, sizes)));
    return all;
  },
} satisfies Case;
