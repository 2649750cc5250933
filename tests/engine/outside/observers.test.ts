// What a colony with an observer knows, and how.

import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew } from "../../support/crew.ts";
import { ask, stat } from "../../support/operator.ts";
import { addDeposit, scenario } from "../../support/scenario.ts";

scenario("an observer does the scouts' work, sees what they cannot, and keeps watching the highways", async (world) => {
  await stageColony(world, "W3N4", { level: 8, storage: 100_000 });
  await ask(world, 'set("remotes.rooms", 0)');
  const knows = async (room: string) => (await ask(world, `intel("${room}")`)).startsWith(`${room}: seen`);
  await world.until(() => knows("W4N4"), { limit: 500, what: "the keeper room next door is seen" });
  assert.ok(await knows("W0N4"));

  addDeposit(world, "W0N4", { type: "silicon" });
  await world.until(async () => /deposit/.test(await ask(world, 'intel("W0N4")')), 560);
  assert.deepEqual(crew(world, "scout"), []);
  assert.ok(stat(world, "intel.observed") > 20);

  world.remove(world.bot.owned("observer"));
  await ask(world, 'set("scouting.refreshTicks", 500)');
  await world.until(() => crew(world, "scout").length > 0, 200);
});
