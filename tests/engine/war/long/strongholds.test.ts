// The engine's own strongholds, with their own defenders and default settings.

import assert from "node:assert/strict";
import { ask, stat } from "../../../support/operator.ts";
import { addStronghold, type RoomObject, scenario, type World } from "../../../support/scenario.ts";
import { BOOSTS, soldiers, stageWarlord, untilTold, watchFallen } from "../../../support/war.ts";

const [HOME, KEEPERS] = ["W3N4", "W4N4"];

const DEFENDERS = {
  fortifier: { body: "fortifier", behavior: "fortifier" },
  melee: { body: "boostedDefender", behavior: "coordinated" },
  ranger: { body: "boostedRanger", behavior: "coordinated" },
};

/** At level 4 the engine draws four cards from a deck of one fortifier, four melee defenders and three rangers. */
async function stageLevel4(world: World, hand: (keyof typeof DEFENDERS)[]): Promise<RoomObject> {
  await stageWarlord(world, HOME, { XKHO2: 18_000, XGHO2: 9000, XLHO2: 9000, XZHO2: 9000, XZH2O: 3000 });
  const core = await addStronghold(world, KEEPERS, { level: 4 });
  world.patch(core, { population: hand.map((card) => DEFENDERS[card]) });
  return core;
}

async function destroyAndLoot(world: World, core: RoomObject, limit: number): Promise<string> {
  const fallen = watchFallen(world);
  const ticks = await world.until(() => !world.get(core), limit);
  const spoils = world.objects({ room: KEEPERS, type: { $in: ["ruin", "container"] } });
  const loot = spoils.flatMap(({ store }) => Object.values(store as Record<string, number>)).reduce((a, b) => a + b, 0);
  await untilTold(world, "campaigns()", /is won/, 5000);
  await world.run(10);
  const result = `fell after ${ticks} ticks, and ${stat(world, "campaigns.looted")} of ${loot} units came home`;
  assert.deepEqual(fallen, []);
  assert.ok(stat(world, "campaigns.looted") >= 0.9 * loot, result);
  return result;
}

for (const level of [1, 2, 3])
  scenario(`a stronghold of level ${level} is found, destroyed and looted`, async (world, context) => {
    await stageWarlord(world, HOME, BOOSTS);
    context.diagnostic(await destroyAndLoot(world, await addStronghold(world, KEEPERS, { level }), 2500));
  });

scenario("level 4 falls to boosted quads, and is looted", { seed: 3 }, async (world, context) => {
  const core = await stageLevel4(world, ["melee", "melee", "ranger", "ranger"]);
  context.diagnostic(await destroyAndLoot(world, core, 5000));
});

scenario("a stronghold waits for the boosts that it takes, and asks the labs for them", async (world) => {
  await stageWarlord(world, HOME, { L: 5000, O: 9000, H: 5000, G: 5000, X: 5000, K: 5000, Z: 5000, U: 5000 });
  await addStronghold(world, KEEPERS, { level: 3 });
  await untilTold(world, "campaigns()", /the colony lacks .*which the labs are asked to make/, 1200);
  await untilTold(world, "industry()", /campaigns/, 200);
  assert.deepEqual(soldiers(world), []);
});

scenario("level 4 with a repairer and an archer is refused, with the reason", async (world) => {
  await stageLevel4(world, ["fortifier", "melee", "melee", "ranger"]);
  await untilTold(world, "campaigns()", /its repairer mends 3000 hits a tick/, 1200);
  assert.deepEqual(soldiers(world), []);
});

scenario("level 4 with a repairer falls to quads that relieve each other", async (world, context) => {
  const core = await stageLevel4(world, ["fortifier", "melee", "melee", "melee"]);
  await ask(world, 'set("remotes.rooms", 0)');
  const fallen = watchFallen(world);
  context.diagnostic(`fell after ${await world.until(() => !world.get(core), 7500)} ticks; lost: ${fallen}`);
});
