import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { scenario } from "../../../support/scenario.ts";

scenario("at RCL8 a colony upgrades 15 a tick", async (world, context) => {
  await stageColony(world, "W7N3", { level: 8, storage: 300_000 });
  await world.run(1000);
  const before = world.bot.controlPoints;
  await world.run(3000);
  const rate = (world.bot.controlPoints - before) / 3000;
  context.diagnostic(`${rate} a tick`);
  assert.ok(rate >= 14.95);
});
