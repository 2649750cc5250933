import assert from "node:assert/strict";
import { assertAllStand, buildAll, lacking, standing } from "../../../support/base.ts";
import { stageColony } from "../../../support/colony.ts";
import { stat } from "../../../support/operator.ts";
import { scenario } from "../../../support/scenario.ts";

const STEADY_TICKS = 3000;

scenario("at RCL4 the colony's own builders raise what that level adds", async (world, context) => {
  const { plan } = await stageColony(world, "W7N3", { level: 4, built: 3, at: { x: 33, y: 11 } });
  const roads = plan.slots.filter(({ type, level }) => type === "road" && level <= 4).length;
  const structures = await world.until(() => lacking(world).length === 0, 8000);
  await world.until(() => standing(world, "rampart").length === 3 && standing(world, "road").length >= roads, 6000);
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
      let harvested = 0;
      await world.run(STEADY_TICKS, () => {
        for (const { event, data } of world.events()) if (event === 5) harvested += Number(data?.amount);
      });
      const [income, upgrading] = [harvested, world.bot.controlPoints - pointsBefore].map((sum) => sum / STEADY_TICKS);
      context.diagnostic(
        `${income.toFixed(1)} harvested and ${upgrading.toFixed(1)} upgraded a tick; Storage ${stockBefore} to ${stock()}`,
      );

      assertAllStand(world, built);
      assert.ok(income >= 19, "the sources are 95% harvested");
      assert.ok(upgrading >= 5, "the controller is fed");
      assert.ok(stock() >= stockBefore / 2, "the Storage is not drained");
      assert.equal(stat(world, "faults.total"), 0);
    },
  );
}
