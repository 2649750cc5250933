import assert from "node:assert/strict";
import { buildAll, lacking, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { C, scenario } from "../../support/scenario.ts";

/** By level from 2: links, containers and ramparts on structures, which go by need and not by the game's limit. */
const BY_NEED = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 3, 3],
  [2, 3, 4],
  [3, 4, 5],
  [4, 4, 7],
  [4, 4, 11],
];

scenario("with its sites finished for it, a colony asks for all that each level adds", async (world) => {
  const { plan } = await stageColony(world, "W7N3", { level: 1, at: { x: 33, y: 11 } });
  // Remotes would add a border link.
  await ask(world, 'set("remotes.rooms", 0)');
  // Ramparts, roads and industry wait for permission to spend.
  world.onTick(() => world.patch(standing(world, "storage"), { store: { energy: 300_000 } }));
  for (const [index, expected] of BY_NEED.entries()) {
    const level = index + 2;
    world.setLevel(level);
    await buildAll(world, 1000);
    assert.deepEqual(lacking(world), [], `RCL${level}`);
    const cover = plan.cover.filter(({ x, y }) => level >= 6 && world.objects({ room: world.home, x, y }).length > 0);
    const outer = level >= 5 ? plan.perimeter.length + plan.controllerRing.length + cover.length : 0;
    const [links, containers, ramparts] = ["link", "container", "rampart"].map((type) => standing(world, type).length);
    assert.deepEqual([links, containers, ramparts - outer], expected, `RCL${level}`);
    const onPlains = standing(world, "road").filter(({ hitsMax }) => hitsMax === C.ROAD_HITS);
    assert.equal(onPlains.length > 0, level >= 6, `roads at RCL${level}`);
  }
  assert.equal(world.bot.log.match(/planned around/g)?.length, 1);
});
