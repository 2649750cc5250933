// Keeper rooms as remotes. The long scenarios measure their yield.
import assert from "node:assert/strict";
import { crew } from "../../support/crew.ts";
import { KEEPER_ROOM, stageKeeperColony, watchWorkers } from "../../support/keepers.ts";
import { ask } from "../../support/operator.ts";
import { remotes } from "../../support/outside.ts";
import { scenario } from "../../support/scenario.ts";

scenario("a killer goes first into a keeper room, and loads come out of it", async (world) => {
  await stageKeeperColony(world);
  const { lost } = watchWorkers(world, KEEPER_ROOM);
  await world.until(() => crew(world, "killer", KEEPER_ROOM).length > 0, 500);
  assert.deepEqual(crew(world, "harvester", KEEPER_ROOM), []);
  await world.until(() => remotes(world).some(({ room, collected }) => room === KEEPER_ROOM && collected > 0), 500);
  assert.deepEqual(lost, []);

  await ask(world, 'set("remotes.keepersFrom", 8)');
  await world.run(60);
  assert.match(await ask(world, 'why("remote")'), /W6N4.*source keepers guard it, and such rooms are worked from RCL8/);
});
