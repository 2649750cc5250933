// The same empire plays three times over, in turns. The two that are not recorded show the noise.
import { step } from "../../cli/progress.ts";
import type { Bench, Case, Figure } from "../case.ts";
import { mean, quantile } from "../cpu.ts";
import { MEASURED_TICKS, WARM_TICKS } from "../empire.ts";
import { launch, play, type Played, takeTurns } from "../turns.ts";

const SIZES = [1, 10];

function figures({ count, costs }: Played, key: string, label: string): Figure[] {
  const code = costs.map((cost) => cost.code);
  const values = { mean: mean(code), median: quantile(code, 0.5), "dearest tick": quantile(code, 1) };
  return Object.entries(values).map(([what, value]) => {
    return {
      key: `${key}${count}.${what.split(" ")[0]}`,
      label: `${count} × RCL8, ${label}: Code, ${what}`,
      value,
      unit: "CPU",
    };
  });
}

export async function compare({ modules, setup }: Pick<Bench, "modules" | "setup">, count: number): Promise<Figure[]> {
  const [off, twin, on] = [launch(count, 0), launch(count, 0), launch(count, 0)];
  const warm = { empire: { modules, map: setup.map, count, first: 0 }, ticks: WARM_TICKS };
  try {
    await step(`recording: warming up ${count}`, () =>
      Promise.all([off, twin, on].map((empire) => play(empire, warm))),
    );
    const starts = [];
    // It ends early enough to be stored within the measured ticks.
    for (const empire of [off, twin, on]) {
      starts.push(await play(empire, { line: empire === on ? `debug.record(${MEASURED_TICKS - 5})` : "0", ticks: 1 }));
    }
    await takeTurns("recording", [off, twin, on]);
    return [
      ...figures(off, "off", "off"),
      ...figures(twin, "twin", "off again"),
      ...figures(on, "on", "recording"),
      {
        key: `start${count}`,
        label: `${count} × RCL8, recording: Code, its first tick`,
        value: starts[2].code,
        unit: "CPU",
      },
    ];
  } finally {
    for (const { child } of [off, twin, on]) child.kill();
  }
}

export default {
  about: "1 and 10 RCL8 colonies with recording off and on",
  long: true,
  colonies: Math.max(...SIZES),
  async run(bench) {
    const all: Figure[] = [];
    for (const count of SIZES) all.push(...(await compare(bench, count)));
    return all;
  },
} satisfies Case;
