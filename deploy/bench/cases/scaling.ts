// A shared machine's speed drifts by more than the effect that is sought, and rooms differ in what they cost. So the
// same rooms are played as one empire and as several smaller ones, which all take turns tick by tick.
import { step } from "../../cli/progress.ts";
import type { Bench, Case, Figure } from "../case.ts";
import { mean } from "../cpu.ts";
import type { Order } from "../empire-process.ts";
import { WARM_TICKS } from "../empire.ts";
import { launch, play, type Played, takeTurns } from "../turns.ts";

const STEPS = [
  { whole: 10, part: 1 },
  { whole: 30, part: 10 },
];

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
    await takeTurns("scaling", all);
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
