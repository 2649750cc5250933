// Squads that the operator sends.

import assert from "node:assert/strict";
import { releasedBot } from "../../../../deploy/bench/release.ts";
import type { Modules } from "../../../../deploy/build/modules.ts";
import { peer } from "../../../../deploy/bench/rivals.ts";
import { stageColony } from "../../../support/colony.ts";
import { ask } from "../../../support/operator.ts";
import { Hostile, scenario, type World } from "../../../support/scenario.ts";
import {
  BOOSTS,
  soldiers,
  stageWarlord,
  standInSquare,
  untilTold,
  watchBlows,
  watchFallen,
} from "../../../support/war.ts";

const [HOME, THEIRS] = ["W1N1", "W2N2"];

scenario(
  "a quad crosses three rooms through a global reset, arrives in a square and clears the room",
  async (world) => {
    const [far, way] = ["W3N2", new Set<string>()];
    await stageWarlord(world, HOME);
    await ask(world, 'set("remotes.rooms", 0)');
    const hostile = new Hostile(world, "Raider");
    const foes = world.freeTiles({ room: far, x: 25, y: 25 }).slice(0, 2);
    for (const at of foes) hostile.send("20 ranged_attack, 20 move", at, { task: "stand" });
    await ask(world, 'player("Raider", "enemy")');
    await ask(world, `guard("${far}")`);
    await untilTold(world, "campaigns()", /sends 4 x .*ranged/, 200);

    const fallen = watchFallen(world);
    let [marched, inSquare] = [0, 0];
    const eachTick = () => {
      if (soldiers(world).length < 4 || soldiers(world, HOME).length > 0) return;
      marched++;
      inSquare += Number(standInSquare(soldiers(world)));
      if (way.size < way.add(soldiers(world)[0].room).size && way.size === 2) world.bot.globalReset();
    };
    await world.until(() => standInSquare(soldiers(world, far)), { limit: 1100, eachTick });
    assert.ok(
      way.size >= 3 && inSquare > marched / 2,
      `${inSquare} of ${marched} ticks in a square, through ${[...way]}`,
    );
    await world.until(() => hostile.player.creeps().length === 0, 150);

    await ask(world, `guard("${far}", "cancel")`);
    await world.until(() => soldiers(world).length === 0, 500);
    assert.deepEqual(fallen, []);
  },
);

async function raze(world: World, code: Modules): Promise<void> {
  await stageWarlord(world, HOME, BOOSTS);
  const rival = world.addPlayer("Rival", { code, cpu: 100 });
  await stageColony(world, THEIRS, { level: 6 });
  world.patch(world.objects({ room: THEIRS, user: world.bot.id }), { user: rival.id });
  const blows = watchBlows(world, THEIRS);
  await ask(world, 'player("Rival", "enemy")');
  await untilTold(world, `attack("${THEIRS}")`, /Nothing is sent yet[^]*energy to spawn[^]*It should outheal/, 300);
  await world.run(200);
  assert.deepEqual([soldiers(world), blows.count], [[], 0]);

  await ask(world, `attack("${THEIRS}", "confirm")`);
  await world.until(() => rival.owned("spawn").length === 0, 2500);
}

scenario("on order, a base run by TooAngel is razed and its controller attacked", async (world) => {
  await raze(world, peer("tooangel").modules);
  await world.until(() => Number(world.controller(THEIRS).upgradeBlocked) > world.time, 2000);
});

scenario("on order, a base run by this bot's release 3d43f84 is razed", async (world) =>
  raze(world, await releasedBot("3d43f84")),
);
