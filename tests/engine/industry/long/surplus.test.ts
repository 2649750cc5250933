import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { held, QUIET, setUp, stageWorks, transactions } from "../../../support/industry.ts";
import { stat } from "../../../support/operator.ts";
import { C, scenario, type World } from "../../../support/scenario.ts";

const HOME = "W7N3";

function upgraded(world: World, room: string): number {
  const upgrades = world.events(room).filter(({ event }) => event === C.EVENT_UPGRADE_CONTROLLER);
  return upgrades.reduce((sum, { data }) => sum + (data as { amount: number }).amount, 0);
}

scenario("a full RCL8 colony upgrades 15 in every tick, and turns its terminal's power into GPL", async (world) => {
  await stageColony(world, HOME, { level: 8, storage: 900_000 });
  world.patch(world.bot.owned("terminal"), { store: { power: 2000 } });
  await world.until(() => upgraded(world, HOME) === 15, 600);
  const gaps: number[] = [];
  await world.run(3000, () => {
    if (upgraded(world, HOME) !== 15) gaps.push(world.time);
  });
  assert.deepEqual(gaps, []);
  assert.deepEqual([held(world, HOME, "power"), stat(world, "gpl.level"), stat(world, "gpl.progress")], [0, 1, 1000]);
  assert.ok(held(world, HOME, "energy", ["nuker"]) > 0);
});

scenario(
  "surplus goes to the youngest colony alone, whose upgraders are boosted",
  { gcl: 3 },
  async (world, context) => {
    await stageWorks(world, HOME, { energy: 330_000, XGH2O: 5000 }, { level: 8 });
    await stageWorks(world, "W4N3", { energy: 60_000 }, { level: 6 });
    await stageWorks(world, "W9N6", { energy: 110_000 }, { level: 7 });
    await setUp(world, QUIET);
    await world.run(1000);
    let points = 0;
    await world.run(500, () => (points += upgraded(world, "W4N3")));
    context.diagnostic(`${points / 500} control points a tick`);
    assert.ok(points / 500 > 70);
    const sent = transactions(world).filter(({ resourceType }) => resourceType === "energy");
    assert.deepEqual([...new Set(sent.map(({ from, to }) => `${from} ${to}`))], [`${HOME} W4N3`]);
    assert.ok(world.bot.creeps("W4N3").some(({ body }) => JSON.stringify(body).includes("XGH2O")));
    assert.ok(held(world, HOME, "energy", ["storage"]) > 190_000);
  },
);

scenario("a young colony without a terminal gets the surplus by convoy", { gcl: 2 }, async (world) => {
  await stageWorks(world, HOME, { energy: 300_000 }, { level: 8 });
  await stageWorks(world, "W8N3", { energy: 15_000 }, { level: 4 });
  await setUp(world, QUIET);
  await world.run(1200);
  assert.ok(stat(world, "rooms.W8N3.ledger.energy.total.trade") > 5000);
});
