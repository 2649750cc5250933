// The bot's estimate at the start of a fight, against how the engine ends it.
import assert from "node:assert/strict";
import { nextRandom } from "../../../deploy/engine/random.ts";
import { ask } from "../../support/operator.ts";
import { Hostile, scenario, type World } from "../../support/scenario.ts";

const FIGHTS = 50;
/** The estimate's own horizon, and the ticks that the sides may need to meet. */
const TICKS = 115;
const BOOSTS: Record<string, string[]> = {
  attack: ["UH", "UH2O", "XUH2O"],
  ranged_attack: ["KO", "KHO2", "XKHO2"],
  heal: ["LO", "LHO2", "XLHO2"],
  tough: ["GO", "GHO2", "XGHO2"],
};
const VERDICTS: Record<string, string> = { we: "us", nobody: "nobody", they: "them" };

type Roll = (least: number, most: number) => number;

function body(roll: Roll, weapon: string, boosted: boolean): string {
  const [size, armour] = [roll(3, 15), roll(0, 1) * roll(1, 6)];
  const parts = (count: number, type: string) =>
    `${count} ${type}${boosted && roll(0, 1) ? `:${BOOSTS[type][roll(0, 2)]}` : ""}`;
  const rest = [parts(size, weapon), `${size + armour} move`];
  return [...(armour ? [parts(armour, "tough")] : []), ...(roll(0, 1) ? rest : rest.toReversed())].join(", ");
}

/** Returns the estimate and the outcome of one fight on open ground, with up to two towers at any range. */
async function fight(world: World, hostile: Hostile, roll: Roll, boosted: boolean): Promise<[string, string]> {
  world.remove(world.objects({ room: world.home, type: { $in: ["creep", "tower", "tombstone", "energy"] } }));
  await world.run(25);
  const weapons = ["attack", "ranged_attack", "heal"];
  for (let count = Math.max(0, roll(-1, 2)); count > 0; count--) {
    world.addStructure("tower", { x: roll(4, 22), y: 22 + 3 * count }, { store: { energy: 1000 } });
  }
  const ours = Array.from({ length: roll(1, 3) }, (_, at) =>
    world.addCreep(body(roll, weapons[roll(0, 1)], boosted), { x: 26, y: 24 + at }),
  );
  const theirs = Array.from({ length: roll(1, 4) }, (_, at) =>
    hostile.send(body(roll, weapons[roll(0, at ? 2 : 1)], boosted), { x: 30, y: 24 + at }, { task: "hunt" }),
  );
  const verdict = /estimate +(\w+)/.exec(await ask(world, "defense()"))?.[1] ?? "";
  const isDead = (side: typeof ours) => side.every((creep) => !world.get(creep));
  for (let tick = 0; tick < TICKS && !isDead(theirs); tick++) await world.run();
  return [VERDICTS[verdict], isDead(theirs) ? "us" : isDead(ours) ? "them" : "nobody"];
}

for (const boosted of [false, true]) {
  scenario(
    `the estimate names the winner of 90% of fights ${boosted ? "with" : "without"} boosts`,
    async (world, t) => {
      const room = "W7N3";
      world.setTerrain(room, (x, y) => (Math.min(x, y, 49 - x, 49 - y) === 0 && y !== 25 ? "wall" : "plain"));
      // Nothing is spawned, so the forces are those that were staged.
      world.bot.configure({ prelude: "StructureSpawn.prototype.spawnCreep = () => ERR_BUSY;" });
      world.found(room, { level: 5, safeMode: false, at: { x: 24, y: 25 } });
      await world.run(2);
      await ask(world, 'set("authority.construction", "manual")');
      world.remove(world.objects({ type: "constructionSite" }));
      const [hostile, generator] = [new Hostile(world), { state: boosted ? 1007 : 7 }];
      const roll: Roll = (least, most) => least + Math.floor(nextRandom(generator) * (most - least + 1));
      const results: [string, string][] = [];
      while (results.length < FIGHTS) results.push(await fight(world, hostile, roll, boosted));
      const misses = results.flatMap(([said, was], index) => (said === was ? [] : `${index}: ${said}, was ${was}`));
      const won = results.filter(([, was]) => was === "us").length;
      t.diagnostic(`${FIGHTS - misses.length} of ${FIGHTS} right; the bot won ${won}; missed ${misses.join("; ")}`);
      assert.ok(won >= 10 && won <= 40, "the fights are too one-sided to test anything");
      assert.ok(misses.length <= FIGHTS / 10, misses.join("; "));
    },
  );
}
