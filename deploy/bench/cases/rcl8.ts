import { stageColony } from "../../plan/colony.ts";
import type { Case } from "../case.ts";
import { mean, watchCpu } from "../cpu.ts";
import { keepAtHome } from "../empire.ts";

const BUDGET = 2.5;
const STORAGE = 300_000;
const WARM_TICKS = 1000;
/** A creep's life, so that each is replaced once. */
const MEASURED_TICKS = 1500;

export default {
  about: "a whole RCL8 base with 300,000 in Storage, its ramparts at target and no remotes",
  long: true,
  async run(bench) {
    const world = await bench.world();
    await stageColony(world, bench.setup.room, { level: 8, storage: STORAGE });
    await keepAtHome(world);
    await bench.play(world, "warming up", WARM_TICKS);

    const [cpu, points] = [watchCpu(world), world.bot.controlPoints];
    await bench.play(world, "measuring", MEASURED_TICKS);
    const total = mean(world.bot.costs.slice(-MEASURED_TICKS).map(({ code, fees }) => code + fees));
    return [
      {
        key: "upgraded",
        label: "Upgraded",
        value: (world.bot.controlPoints - points) / MEASURED_TICKS,
        unit: "a tick",
      },
      { key: "total", label: "Code and intent fees, mean", value: total, unit: "CPU", budget: BUDGET },
      ...cpu.stop(),
    ];
  },
} satisfies Case;
