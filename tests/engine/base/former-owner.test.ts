// The goods in a former owner's stores.
import assert from "node:assert/strict";
import { planned } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { enlist, stayHome } from "../../support/crew.ts";
import { held, stageWorks } from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { type RoomObject, scenario, type World } from "../../support/scenario.ts";

const ROOM = "W8N3";

/** Their Storage keeps ours from being built. */
async function stageInheritance(world: World, level: number): Promise<RoomObject> {
  const { spawn, plan } = await stageColony(world, ROOM, { level, rampartHits: 0, without: ["storage"] });
  const { x, y } = plan.slots.find(({ type }) => type === "storage")!;
  enlist(world, "hauler", "16 carry, 8 move", world.freeTiles(spawn)[8]);
  return world.addStructure("storage", { room: ROOM, x, y }, { user: world.addPlayer("Rival").id, store: { X: 1200 } });
}

async function begin(world: World): Promise<void> {
  await stayHome(world);
  await ask(world, "takeOver()");
  await planned(world);
}

scenario("with nowhere to put its minerals a former owner's Storage stays, and the player is told", async (world) => {
  const theirs = await stageInheritance(world, 4);
  await begin(world);
  await world.run(250);
  assert.equal(world.get(theirs)?.store?.X, 1200);
  assert.match(await ask(world, 'why("build")'), /stays while its 1200 units have nowhere to go/);
  assert.equal(world.bot.notifications.filter(({ text }) => /nowhere to go/.test(text)).length, 1);
});

scenario("its minerals go to our terminal before it is cleared", async (world) => {
  const theirs = await stageInheritance(world, 6);
  await begin(world);
  await world.until(() => !world.get(theirs), 400);
  await world.until(() => held(world, ROOM, "X", ["terminal"]) === 1200, 40);
});

scenario("or to a neighbour's Storage", { gcl: 2, cpu: 40 }, async (world) => {
  const theirs = await stageInheritance(world, 4);
  await stageWorks(world, "W7N3", {}, { level: 5 });
  await begin(world);
  await world.until(() => !world.get(theirs) && held(world, "W7N3", "X", ["storage"]) === 1200, 900);
});
