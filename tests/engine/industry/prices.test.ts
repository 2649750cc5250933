// What the bot takes and pays unasked: the going price, and the energy fee.
import assert from "node:assert/strict";
import { addHistory, addOrder, credits, setUp, stageSurplus, stageWorks } from "../../support/industry.ts";
import { QUIET, transactions, whyIndustry } from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const ROOM = "W7N3";
/** One room away and five, where the fee is 33 and 154 for 1,000. */
const [NEAR, FAR] = [{ room: "W8N3" }, { room: "W2N8" }];

async function firstDeal(world: World) {
  await world.until(() => transactions(world).length > 0, 300);
  return transactions(world)[0];
}

scenario("a bid far under the market's history gets nothing, and a fair one does", async (world) => {
  await stageSurplus(world, ROOM, { L: 15_000 });
  addHistory(world, { L: 20 });
  const bid = addOrder(world, "buy", "L", 0.06);
  await setUp(world, QUIET);
  await whyIndustry(world, /best bid for L brings 0.059 after the energy fee.* 70% of the going price of 20.000/);
  bid.reprice(15);
  await firstDeal(world);
  assert.equal(credits(world), 15_000);
});

scenario("without a history, one bid is no price, and three traders are", async (world) => {
  await stageSurplus(world, ROOM, { L: 15_000 });
  addOrder(world, "buy", "L", 0.06);
  addOrder(world, "buy", "L", 900, 100_000, { room: null });
  await setUp(world, QUIET);
  await whyIndustry(world, /L has no going price/);
  for (const room of ["W0N0", "W0N10", "W10N10"]) addOrder(world, "buy", "L", 2, 5000, { room });
  await firstDeal(world);
  assert.equal(credits(world), 2000);
});

scenario("the fee can make a sale unfair, and the nearer of two bids the better", async (world) => {
  await stageSurplus(world, ROOM, { Z: 15_000 });
  addHistory(world, { Z: 12, energy: 27 });
  addOrder(world, "buy", "Z", 12, 100_000, FAR);
  await setUp(world, QUIET);
  await whyIndustry(world, /best bid for Z brings 7.842 after the energy fee/);
  addOrder(world, "buy", "Z", 11, 100_000, NEAR);
  assert.equal((await firstDeal(world)).to, NEAR.room);
});

scenario("the operator's orders are ranked with the fee too", async (world) => {
  await stageWorks(world, ROOM, { Z: 1000 }, { level: 6 });
  addHistory(world, { energy: 27 });
  // So many that the near one is far down by price.
  for (let count = 0; count < 40; count++) addOrder(world, "buy", "Z", 2, 1000, FAR);
  addOrder(world, "buy", "Z", 1.5, 1000, NEAR);
  await setUp(world, QUIET);
  await ask(world, `sell("Z", 1000, 1)`);
  assert.equal((await firstDeal(world)).to, NEAR.room);
});

scenario("a sale that an earlier build planned is judged again", async (world) => {
  await stageSurplus(world, ROOM, { L: 15_000 });
  addHistory(world, { L: 20 });
  addOrder(world, "buy", "L", 0.06);
  await setUp(world, QUIET);
  const sale = { id: 1, work: "sell", origin: "surplus", resource: "L", left: 1000, aboard: 0, price: 57 };
  const colonies = { [ROOM]: { tasks: [{ ...sale, to: null, creep: "", progressed: 1 }], targets: [], made: 0 } };
  world.bot.editMemory((memory) => void (memory.qm_industry = { v: 1, data: { colonies, lastId: 1 } }));
  world.bot.globalReset();
  await whyIndustry(world, /#1 sell 1000 L .*under 70% of the going price/);
});

scenario("dear minerals are not given away as a cheap product, nor sold under the operator's limits", async (world) => {
  await stageSurplus(world, ROOM, { U: 15_000, O: 12_000 });
  addHistory(world, { U: 20, O: 20, UO: 3 });
  addOrder(world, "buy", "UO", 3);
  await setUp(world, { ...QUIET, "market.leastPrice": 2 });
  await whyIndustry(world, /selling +no buy order takes 1000 U/);

  addOrder(world, "buy", "U", 20);
  await ask(world, `target("${ROOM}", "U", 15000)`);
  await whyIndustry(world, /can spare 15000 of its mineral, and sells from 15001/);
  await ask(world, `set("market.leastPrice", 21)`);
  await ask(world, `target("${ROOM}", "U", null)`);
  await whyIndustry(world, /selling +no buy order takes 1000 U/);
});

async function lacking(world: World, going: number, settings = {}): Promise<void> {
  await stageWorks(world, ROOM, { H: 50 }, { level: 6 });
  world.bot.patch({ money: 100_000_000 });
  addHistory(world, { O: going });
  await setUp(world, { ...QUIET, "market.creditCap": 100_000, ...settings });
  await ask(world, `make("OH", 50)`);
}

scenario("a purchase follows the going price upward, within the operator's limit", async (world) => {
  addOrder(world, "sell", "O", 175);
  await lacking(world, 170, { "market.mostPrice": 100 });
  await whyIndustry(world, /no order on the market meets the limit of 100.000/);
  await ask(world, `set("market.mostPrice", null)`);
  await firstDeal(world);
  assert.equal(credits(world), 100_000 - 50 * 175);
});

scenario("a purchase follows the going price downward", async (world) => {
  addOrder(world, "sell", "O", 9);
  await lacking(world, 1);
  await whyIndustry(world, /best offer of O costs 9.\d+ with the energy fee, which is over 150%/);
});

scenario("a purchase leaves the credits that the account's own bids need", async (world) => {
  addOrder(world, "sell", "O", 1);
  await lacking(world, 1);
  addOrder(world, "buy", "X", 100, 1000, { room: ROOM, user: world.bot.id });
  await whyIndustry(world, /your own buy orders need 100000.000 credits/);
});
