// Drill R9.
import assert from "node:assert/strict";
import { stayHome } from "../../support/crew.ts";
import { stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

const LIMIT = 2_097_152;

scenario("R9: 2,000 dossiers in 1.9 million of Memory are capped, and old events reclaimed", async (world) => {
  world.found("W7N3");
  await stayHome(world);
  await world.run(20);
  world.bot.editMemory((memory) => {
    const { dossiers } = memory.qm_intel.data;
    const events = Array.from({ length: 6 }, () => [world.time + 2 ** 32 - 9000, "hostilesCame"]);
    for (let n = 0; n < 2000; n++)
      dossiers[`E${n % 50}S${Math.floor(n / 50)}`] = { ...dossiers.W7N3, seen: n % 20, events };
    memory.foreign = "";
    memory.foreign = "x".repeat(1_900_000 - JSON.stringify(memory).length);
  });
  world.bot.globalReset();
  await world.run(11, () => assert.ok(world.bot.rawMemory.length < LIMIT));
  assert.equal(stat(world, "intel.dossiers"), 200);
  assert.ok("W7N3" in world.bot.memory.qm_intel.data.dossiers);

  world.bot.editMemory((memory) => (memory.foreign += "x".repeat(1_900_000 - JSON.stringify(memory).length)));
  const events = () => JSON.stringify(world.bot.memory.qm_intel).split("hostilesCame").length;
  const [before, reclaimed] = [events(), stat(world, "governor.memory.reclaimed")];
  await world.run(520, () => assert.ok(world.bot.rawMemory.length < LIMIT));
  assert.equal(stat(world, "governor.memory.pressure"), 2);
  assert.equal(stat(world, "governor.memory.reclaimed") - reclaimed, 16);
  assert.ok(before - events() >= 16);
  assert.equal(stat(world, "faults.total"), 0, world.bot.log);
  assert.ok(world.bot.creeps().length > 5);
});
