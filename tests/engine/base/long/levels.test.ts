import assert from "node:assert/strict";
import { assertAllStand, buildAll, isAllBuilt, lacking, standing } from "../../../support/base.ts";
import { stageColony } from "../../../support/colony.ts";
import { ask, stat } from "../../../support/operator.ts";
import { C, scenario } from "../../../support/scenario.ts";

const STEADY_TICKS = 3000;

scenario("at RCL4 the colony's own builders raise what that level adds", async (world, context) => {
  await stageColony(world, "W7N3", { level: 4, built: 3, at: { x: 33, y: 11 } });
  await ask(world, 'set("construction.roadsFrom", 4)');
  const structures = await world.until(() => lacking(world).length === 0, 8000);
  await world.until(() => isAllBuilt(world), 3000);
  const [ramparts, roads] = ["rampart", "road"].map((type) => standing(world, type).length);
  assert.ok(ramparts === 3 && roads > 0);
  context.diagnostic(
    `extensions and Storage in ${structures} ticks; ramparts and ${roads} roads by tick ${world.time}`,
  );
});

for (const [level, storage] of [
  [5, 50_000],
  [6, 100_000],
  [7, 150_000],
  [8, 300_000],
]) {
  scenario(
    `staged at RCL${level}, a colony asks for all that the level adds and holds steady`,
    async (world, context) => {
      await stageColony(world, level % 2 ? "W7N3" : "W8N3", { level, built: level - 1, storage });
      await buildAll(world, 1500);
      assert.deepEqual(lacking(world), []);

      const built = world.objects({ room: world.home, hits: { $gt: 0 }, type: { $ne: "creep" } });
      const stock = () => standing(world, "storage")[0].store!.energy;
      const [stockBefore, pointsBefore] = [stock(), world.bot.controlPoints];
      const sources = world.sources().map(({ _id }) => _id);
      let harvested = 0;
      await world.run(STEADY_TICKS, () => {
        for (const { event, data } of world.events())
          if (event === C.EVENT_HARVEST && sources.includes(String(data?.targetId))) harvested += Number(data?.amount);
      });
      const [income, upgrading] = [harvested, world.bot.controlPoints - pointsBefore].map((sum) => sum / STEADY_TICKS);
      context.diagnostic(
        `${income.toFixed(1)} harvested and ${upgrading.toFixed(1)} upgraded a tick; Storage ${stockBefore} to ${stock()}`,
      );

      assertAllStand(world, built);
      assert.ok(income >= 19, "the sources are 95% harvested");
      assert.ok(upgrading >= 5, "the controller is fed");
      // Stock above the target is meant to be spent, so the Storage may fall, but never to its minimum.
      assert.doesNotMatch(world.bot.log, /emergency mode begins/);
      assert.equal(stat(world, "faults.total"), 0);
    },
  );
}
