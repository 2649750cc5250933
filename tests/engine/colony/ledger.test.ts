import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { held, stayHome, watchHarvest } from "../../support/crew.ts";
import { nextStats, statAt } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

function engineStock(world: World): number {
  const objects = world.objects({ room: world.home });
  return objects.reduce((sum, object) => sum + (object.type === "energy" ? Number(object.energy) : held(object)), 0);
}

function totals(world: World): Record<string, number> {
  return statAt(world, `rooms.${world.home}.ledger.energy.total`) as Record<string, number>;
}

for (const [level, built, resetEvery] of [
  [3, 2, Infinity],
  [6, 5, Infinity],
  [6, 5, 97],
]) {
  const resets = resetEvery < Infinity ? ` and reset every ${resetEvery} ticks` : "";
  scenario(`at RCL${level}, while building${resets}, the ledger explains 99% of the income`, async (world, context) => {
    await stageColony(world, "W7N3", { level, built });
    await stayHome(world);
    await world.run(300);
    await nextStats(world);
    const [before, stock, harvest] = [totals(world), engineStock(world), watchHarvest(world)];
    await world.run(1500, () => void (world.time % resetEvery === 0 && world.bot.globalReset()));
    await nextStats(world);
    const change = (cause: string) => (totals(world)[cause] ?? 0) - (before[cause] ?? 0);
    const explained = Object.keys(totals(world)).filter((cause) => cause !== "unexplained");
    const gap = engineStock(world) - stock - explained.reduce((sum, cause) => sum + change(cause), 0);
    context.diagnostic(`income ${harvest.energy}, unexplained ${change("unexplained")}, against the engine ${gap}`);
    assert.ok(harvest.energy > 20_000 && change("build") < -5000);
    assert.ok(Math.abs(change("sources") - harvest.energy) < 100);
    assert.ok(Math.max(Math.abs(gap), Math.abs(change("unexplained"))) < 0.01 * harvest.energy);
  });
}
