import type { Case } from "../case.ts";
import { codeFigures } from "../cpu.ts";

const WARM_TICKS = 200;
const MEASURED_TICKS = 1000;

export default {
  about: "an empty loop, which is the least that any bot pays",
  async run(bench) {
    const world = await bench.world({ code: "module.exports.loop = () => {};" });
    world.found(bench.setup.room, { at: bench.setup.at });
    await bench.play(world, "playing", WARM_TICKS + MEASURED_TICKS);
    return codeFigures(world.bot.costs.slice(WARM_TICKS));
  },
} satisfies Case;
