// Squads that the operator sends.

import assert from "node:assert/strict";
import { releasedBot } from "../../../../deploy/bench/release.ts";
import type { Modules } from "../../../../deploy/build/modules.ts";
import { peer } from "../../../../deploy/bench/rivals.ts";
import { stageColony } from "../../../support/colony.ts";
import { held } from "../../../support/crew.ts";
import { ROW_MAP } from "../../../support/maps.ts";
import { ask } from "../../../support/operator.ts";
import { C, Hostile, scenario, type World } from "../../../support/scenario.ts";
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
/** A base whose towers shoot at any stranger, and are never refilled. */
const GUNNER = `module.exports.loop = () => {
  for (const tower of Object.values(Game.structures).filter((it) => it.structureType === STRUCTURE_TOWER))
    tower.attack(tower.pos.findClosestByRange(FIND_HOSTILE_CREEPS));
};`;

scenario(
  "a quad crosses three rooms of a real map through a global reset, arrives in a square and clears the room",
  { map: ROW_MAP },
  async (world, context) => {
    const [far, way] = ["E9N3", new Set<string>()];
    await stageWarlord(world, "E5N3");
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
      if (soldiers(world).length < 4 || soldiers(world, world.home).length > 0) return;
      marched++;
      inSquare += Number(standInSquare(soldiers(world)));
      if (way.size < way.add(soldiers(world)[0].room).size && way.size === 2) world.bot.globalReset();
    };
    await world.until(() => standInSquare(soldiers(world, far)), { limit: 1300, eachTick });
    context.diagnostic(`${inSquare} of ${marched} ticks in a square`);
    assert.deepEqual([...way], ["E6N3", "E7N3", "E8N3", far]);
    assert.ok(inSquare > marched / 2);
    await world.until(() => hostile.player.creeps().length === 0, 150);

    await ask(world, `guard("${far}", "cancel")`);
    await world.until(() => soldiers(world).length === 0, 700);
    assert.deepEqual(fallen, []);
  },
);

async function stageRival(world: World, level: number, code?: Modules) {
  const rival = world.addPlayer("Rival", { code, cpu: 100 });
  await stageColony(world, THEIRS, { level });
  world.patch(world.objects({ room: THEIRS, user: world.bot.id }), { user: rival.id });
  return rival;
}

/** Tells how it went. */
async function raze(world: World, code: Modules): Promise<string> {
  await stageWarlord(world, HOME, BOOSTS);
  const rival = await stageRival(world, 6, code);
  const [blows, fallen] = [watchBlows(world, THEIRS), watchFallen(world)];
  await ask(world, 'player("Rival", "enemy")');
  await untilTold(world, `attack("${THEIRS}")`, /Nothing is sent yet[^]*energy to spawn[^]*It should outheal/, 300);
  await world.run(200);
  assert.deepEqual([soldiers(world), blows.count], [[], 0]);

  await ask(world, `attack("${THEIRS}", "confirm")`);
  const ticks = await world.until(() => rival.owned("spawn").length === 0, 2500);
  return `${ticks} ticks from the order, ${fallen.length} soldiers lost, ${rival.creeps().length} of its creeps left`;
}

scenario("on order, a base run by TooAngel is razed and its controller attacked", async (world, context) => {
  context.diagnostic(await raze(world, peer("tooangel").modules));
  await world.until(() => Number(world.controller(THEIRS).upgradeBlocked) > world.time, 2000);
});

scenario("on order, a base run by this bot's release 3d43f84 is razed", async (world, context) =>
  context.diagnostic(await raze(world, await releasedBot("3d43f84"))),
);

scenario("towers that no squad can bear are drained from the border, and the base is then razed", async (world) => {
  await stageWarlord(world, HOME);
  const rival = await stageRival(world, 7, { main: GUNNER });
  const fallen = watchFallen(world);
  await ask(world, 'set("remotes.rooms", 0)');
  await untilTold(world, `attack("${THEIRS}")`, /drains them from the border/, 300);
  await ask(world, `attack("${THEIRS}", "confirm")`);
  await world.until(() => rival.owned("tower").every((tower) => held(tower) < C.TOWER_ENERGY_COST), 1500);
  await world.until(() => rival.owned("spawn").length === 0, 4000);
  assert.deepEqual(fallen, []);
});

scenario("a reserved room is harassed on order, and an ally's creep there is spared", async (world) => {
  await stageWarlord(world, HOME);
  await ask(world, 'set("remotes.rooms", 0)');
  const [rival, friend] = [new Hostile(world, "Rival"), new Hostile(world, "Friend")];
  await ask(world, 'player("Friend", "friendly")');
  world.patch(world.controller(THEIRS), { reservation: { user: rival.player.id, endTime: world.time + 4000 } });
  for (const source of world.sources(THEIRS))
    rival.send("5 work, 3 move", world.freeTiles(source)[0], { task: "stand" });
  rival.send("5 ranged_attack, 5 move", world.freeTiles(world.controller(THEIRS))[0], { task: "stand" });
  friend.send("move", world.freeTiles(world.sources(THEIRS)[0])[0], { task: "stand" });
  const fallen = watchFallen(world);
  await ask(world, `attack("${THEIRS}", "confirm")`);
  await world.until(() => rival.player.creeps().length === 0, 900);
  assert.deepEqual([friend.player.creeps().map(({ hits }) => hits), fallen], [[100], []]);
});
