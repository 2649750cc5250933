import { type AttackerName, ATTACKERS } from "../../engine/attackers/roster.ts";

import type { Case, Figure } from "../case.ts";
import { stageFortress } from "../fortress.ts";
import { besiege, type Siege } from "../siege.ts";
import { tally } from "../war.ts";

/** RCL8 must hold by itself. The lower levels may fall back on a safe mode. */
const COLONIES = [
  { level: 6, safeModes: 1 },
  { level: 7, safeModes: 1 },
  { level: 8, safeModes: 0, rampartHits: 3_000_000 },
];

/** Those that besiege a colony are those that are worth boosts. */
const BESIEGERS = (Object.keys(ATTACKERS) as AttackerName[]).filter((name) => ATTACKERS[name].boosted);

function figuresOf(key: string, title: string, { outcome, ticks, ours, theirs }: Siege): Figure[] {
  const parts = `towers ${ours.towerEnergy}, repairs ${ours.repairEnergy}, fighters ${ours.fighterEnergy}`;
  const boosts = theirs.boosts > 0 ? `and ${theirs.boosts} of boosts` : "";
  return [
    { key: `${key}.ticks`, label: title, value: ticks, unit: "ticks", note: outcome },
    { key: `${key}.lost`, label: "  We lost", value: ours.lost.length, unit: "", note: tally(ours.lost) },
    { key: `${key}.killed`, label: "  They lost", value: ours.killed.length, unit: "", note: tally(ours.killed) },
    { key: `${key}.spent`, label: "  We spent", value: ours.spent, unit: "energy", note: parts },
    { key: `${key}.theySpent`, label: "  They spent", value: theirs.spent, unit: "energy", note: boosts },
  ];
}

export default {
  about: "finished bases of RCL6 to RCL8 against each squad and a tower drainer, without and with boosts",
  long: true,
  async run(bench) {
    const figures: Figure[] = [];
    for (const colony of COLONIES) {
      const peace = await bench.world();
      await stageFortress(peace, bench.setup.room, colony);
      const checkpoint = peace.save();
      for (const name of BESIEGERS) {
        for (const boosted of [false, true]) {
          const kind = boosted ? "boosted" : "plain";
          const title = `RCL${colony.level} against a ${kind} ${name.replace("Quad", " quad")}`;
          const world = await bench.world({ checkpoint });
          const siege = await besiege(world, name, { boosted, play: (...span) => bench.play(world, title, ...span) });
          figures.push(...figuresOf(`rcl${colony.level}.${name}.${kind}`, title, siege));
        }
      }
    }
    return figures;
  },
} satisfies Case;
