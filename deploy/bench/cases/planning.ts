import type { Case, Figure } from "../case.ts";
import { codeFigures } from "../cpu.ts";

const MOST_TICKS = 200;

export default {
  about: "the ticks in which a base and then its perimeter are planned",
  async run(bench) {
    const world = await bench.world();
    world.found(bench.setup.room, { at: bench.setup.at, level: 5 });
    const until = (what: string, done: () => boolean) => bench.play(world, what, MOST_TICKS, done);
    await until("starting", () => world.bot.rawMemory.includes('"candidates"'));

    const figures: Figure[] = [];
    for (const [job, news] of [
      ["Base", "planned around"],
      ["Perimeter", "the perimeter takes"],
    ] as const) {
      const first = world.bot.costs.length;
      await until(job.toLowerCase(), () => world.bot.log.includes(news));
      const costs = world.bot.costs.slice(first);
      const ticks: Figure = {
        key: "ticks",
        label: "Ticks",
        value: world.bot.log.includes(news) ? costs.length : null,
        unit: "ticks",
      };
      for (const figure of [ticks, ...codeFigures(costs).filter(({ key }) => key === "code" || key === "codeMost")])
        figures.push({
          ...figure,
          key: `${job.toLowerCase()}.${figure.key}`,
          label: `${job}: ${figure.label.toLowerCase()}`,
        });
    }
    return figures;
  },
} satisfies Case;
