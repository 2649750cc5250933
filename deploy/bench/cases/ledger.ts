import { Accounts, type Period } from "../accounts.ts";
import type { Case, Figure } from "../case.ts";

function figuresOf(level: number, { ticks, harvested, energy, spawning }: Period): Figure[] {
  const figure = (what: string, value: number, unit: Figure["unit"]): Figure => {
    return { key: `rcl${level}.${what}`, label: `RCL${level}: ${what}`, value, unit };
  };
  const largestFirst = (sums: Period["energy"]) => [...sums].toSorted(([, a], [, b]) => b - a);
  const spawnTicks = [...spawning.values()].reduce((sum, spent) => sum + spent, 0);
  return [
    figure("lasted", ticks, "ticks"),
    figure("harvested", harvested / ticks, "a tick"),
    ...largestFirst(energy).map(([use, amount]) => figure(use, amount / ticks, "a tick")),
    ...largestFirst(spawning).map(([role, spent]) => figure(`spawning ${role}`, (100 * spent) / spawnTicks, "%")),
  ];
}

export default {
  about: "where the race's energy and spawn time go, level by level",
  long: true,
  async run(bench) {
    const { room, at, level, ticks } = bench.setup;
    const world = await bench.world();
    world.found(room, { at });
    const [accounts, figures] = [new Accounts(world), [] as Figure[]];
    for (let now = 1; now < level && world.time <= ticks; now++) {
      await bench.play(world, `RCL${now}`, ticks + 1 - world.time, () => Number(world.controller().level) > now);
      figures.push(...figuresOf(now, accounts.close()));
    }
    return figures;
  },
} satisfies Case;
