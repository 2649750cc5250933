import type { Modules } from "../../build/modules.ts";
import type { Bench, Case } from "../case.ts";
import { BASELINE, releasedBot } from "../release.ts";

const TICKS = 15_000;

async function race(bench: Bench, name: string, code: Modules): Promise<number> {
  const world = await bench.world({ code });
  world.found(bench.setup.room, { at: bench.setup.at });
  await bench.play(world, name, TICKS);
  return world.bot.controlPoints;
}

export default {
  about: `the race's control points at tick 15,000, beside ${BASELINE}`,
  long: true,
  async run(bench) {
    const theirs = await race(bench, BASELINE, await releasedBot(BASELINE));
    const ours = await race(bench, "this build", bench.modules);
    return [
      { key: "gain", label: `Control points, against ${BASELINE}`, value: (100 * ours) / theirs, unit: "%" },
      {
        key: "points",
        label: "Control points",
        value: ours,
        unit: "",
        note: `${BASELINE}: ${theirs.toLocaleString("en")}`,
      },
    ];
  },
} satisfies Case;
