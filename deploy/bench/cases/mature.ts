import type { Modules } from "../../build/modules.ts";
import type { Bench, Case, Figure } from "../case.ts";
import { COLONIES, stageMature, watchUses } from "../mature.ts";
import { BASELINE, releasedBot } from "../release.ts";

const TICKS = 10_000;

async function play(bench: Bench, name: string, code: Modules): Promise<Figure[]> {
  const world = await bench.world({ code, gcl: COLONIES });
  const uses = watchUses(world, await stageMature(world, bench.setup.room));
  // Staged colonies look like another bot's, from which nothing is sold for a while. The baseline has no such wait.
  if (name !== BASELINE) await world.bot.console("debug.takeOver()");
  await bench.play(world, name, TICKS);
  return uses.stop();
}

export default {
  about: `three RCL8 colonies and one of RCL6, with 3,000 power and a market, over 10,000 ticks, beside ${BASELINE}`,
  long: true,
  colonies: COLONIES,
  async run(bench) {
    const theirs = await play(bench, BASELINE, await releasedBot(BASELINE));
    const ours = await play(bench, "this build", bench.modules);
    const note = ({ value }: Figure) => `${BASELINE}: ${value?.toLocaleString("en", { maximumFractionDigits: 1 })}`;
    const gain = (100 * Number(ours[0].value)) / Number(theirs[0].value);
    return [
      { key: "gain", label: `Energy put to use, against ${BASELINE}`, value: gain, unit: "%" },
      ...ours.map((figure, index) => ({ ...figure, note: note(theirs[index]) })),
    ];
  },
} satisfies Case;
