// What a global reset costs.
import type { World } from "../engine/index.ts";
import type { Bench, Figure } from "./case.ts";
import { mean, quantile } from "./cpu.ts";

const RESETS = 10;
/** One more than a multiple of the stats' period, so that the resets fall on each of its ticks. */
const TICKS_AFTER = 21;

/** Resets a running bot several times. `usual` is its mean code in a tick without them. */
export async function measureStarts(bench: Bench, world: World, usual: number): Promise<Figure[]> {
  const [firsts, wholes, extras]: [number[], number[], number[]] = [[], [], []];
  for (let reset = 1; reset <= RESETS; reset++) {
    world.bot.globalReset();
    await bench.play(world, `global reset ${reset}`, TICKS_AFTER);
    const costs = world.bot.costs.slice(-TICKS_AFTER);
    const code = costs.map((cost) => cost.code);
    firsts.push(code[0] ?? 0);
    wholes.push((code[0] ?? 0) + (costs[0]?.fees ?? 0));
    extras.push(((mean(code) ?? 0) - usual) * TICKS_AFTER);
  }
  return [
    { key: "start", label: "Code after a global reset, median", value: quantile(firsts, 0.5), unit: "CPU" },
    { key: "startMost", label: "Code after a global reset, at most", value: quantile(firsts, 1), unit: "CPU" },
    {
      key: "startTotal",
      label: "Code and fees after a global reset, median",
      value: quantile(wholes, 0.5),
      unit: "CPU",
    },
    {
      key: "startExtra",
      label: `Extra code in ${TICKS_AFTER} ticks from a global reset, median`,
      value: quantile(extras, 0.5),
      unit: "CPU",
    },
  ];
}
