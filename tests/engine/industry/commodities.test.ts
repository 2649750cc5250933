// What the factories make of a deposit's yield. `long/commodities.test.ts` begins at the deposit.
import assert from "node:assert/strict";
import { addHistory, addOrder, credits, held, QUIET, setUp, stageWorks, transactions } from "../../support/industry.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { addOperator } from "../../support/power-creeps.ts";
import { scenario, World } from "../../support/scenario.ts";

const [FACTORY, MINE] = ["W7N3", "W8N3"];
const PRICES = { energy: 27, silicon: 500, wire: 2600, U: 20, O: 30, ops: 100 };

/** An RCL6 colony has brought home 400 of its 700 silicon, and the other has a factory of level 1. */
async function staged() {
  const world = await World.create({ gcl: 2, cpu: 40 });
  await stageWorks(world, FACTORY, { U: 3000, O: 3000, ops: 200 }, { level: 8 });
  await stageWorks(world, MINE, { silicon: 700 }, { level: 6 });
  world.patch(world.controller(FACTORY), { isPowerEnabled: true });
  world.patch(world.bot.owned("factory"), { level: 1 });
  addOperator(world, "Smith", { OPERATE_FACTORY: 1 });
  await setUp(world, { ...QUIET, "industry.mineralTarget": 0, "industry.shareEnergy": false });
  await world.run(15);
  world.bot.editMemory((memory) => {
    const { colonies } = (memory.qm_industry as { data: { colonies: Record<string, object> } }).data;
    colonies[MINE] = { ...colonies[MINE], prospected: { unsold: [["silicon", 400]] } };
  });
  await world.close();
  return world.save();
}
const checkpoint = await staged();
const sales = (world: World) =>
  transactions(world)
    .filter(({ to }) => to === "W10N0")
    .map((it) => `${it.amount} ${it.resourceType}`);

scenario(
  "silicon from one colony becomes switches in another, and only the bot's own",
  { checkpoint },
  async (world) => {
    addHistory(world, { ...PRICES, switch: 40_000 });
    for (const [resource, price] of [
      ["silicon", 500],
      ["wire", 2600],
      ["switch", 39_000],
    ] as const)
      addOrder(world, "buy", resource, price);
    await world.until(() => held(world, FACTORY, "wire") > 0, 300);
    world.bot.globalReset();
    await world.run(15);
    await nextStats(world);
    assert.match(
      await ask(world, `why("industry")`),
      /Of silicon, 10 switch will bring \d+ energy = \+\d+ sale -\d+ inputs.* ops/,
    );
    assert.equal(stat(world, "commodities.level"), 1);
    await world.until(() => credits(world) === 10 * 39_000, 700);
    assert.ok(sales(world).every((sale) => sale.endsWith("switch")));
    assert.equal(held(world, MINE, "silicon"), 300);
  },
);

scenario(
  "what sells for less than its inputs is not made, and the yield is sold as it is",
  { checkpoint },
  async (world) => {
    addHistory(world, { ...PRICES, switch: 21_000 });
    for (const [resource, price] of [
      ["silicon", 500],
      ["wire", 2600],
      ["switch", 21_000],
    ] as const)
      addOrder(world, "buy", resource, price);
    await world.run(20);
    assert.match(
      await ask(world, `why("industry")`),
      /Nothing is made of silicon: the best product would bring -\d+ energy/,
    );
    await world.until(() => credits(world) > 0, 200);
    assert.deepEqual(sales(world), ["400 silicon"]);
  },
);

scenario("without a market nothing is made or sold", { checkpoint }, async (world) => {
  await world.run(30);
  assert.match(await ask(world, `why("industry")`), /Nothing is made of silicon: nothing that the factories can make/);
  assert.doesNotMatch(await ask(world, "industry()"), /(make|sell|send) \d+ (silicon|wire|switch)/);
});
