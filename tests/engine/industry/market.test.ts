import assert from "node:assert/strict";
import {
  addHistory,
  addOrder,
  credits,
  held,
  QUIET,
  setUp,
  stageSurplus,
  stageWorks,
  transactions,
} from "../../support/industry.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

const ROOM = "W7N3";

// 1,000 raw units make 200 bars, or with as many of another mineral 500 of a compound.
for (const [prices, product, units, proceeds] of [
  [{ U: 1, utrium_bar: 5.45, UO: 2.18 }, "U", 1000, 1000],
  [{ U: 1, utrium_bar: 5.55, UO: 2.43 }, "utrium_bar", 200, 1110],
  [{ U: 1, utrium_bar: 5.55, UO: 2.45 }, "UO", 500, 1225],
] as const)
  scenario(`at ${JSON.stringify(prices)}, surplus is sold as ${product}`, async (world) => {
    await stageSurplus(world, ROOM, { U: 15_000, O: 12_000 }, 8);
    addHistory(world, { ...prices, O: 1, energy: 0.001 });
    for (const [resource, price] of Object.entries(prices)) addOrder(world, "buy", resource, price);
    const small = addOrder(world, "buy", "U", 50, 199);
    await setUp(world, QUIET);
    // An order for under a fifth of the lot is not valued. It goes before the sale, which would take its price.
    await world.until(() => JSON.stringify(world.bot.memory.qm_industry ?? "").includes("surplus"), 200);
    small.withdraw();
    await world.until(() => credits(world) > 0, 900);
    assert.deepEqual(
      transactions(world).map((deal) => [deal.resourceType, deal.amount]),
      [[product, units]],
    );
    await nextStats(world);
    assert.deepEqual([credits(world), stat(world, "market.earned")], [proceeds, proceeds]);
    assert.ok(held(world, ROOM, "U") >= 14_000 && held(world, ROOM, "O") >= 10_000);
  });

// For each raw unit the compound brings 7 and the mineral 10, but the 500 O that go into it are worth only 500.
scenario("a mineral is reacted with a cheap one that another colony replaces", { gcl: 2, cpu: 40 }, async (world) => {
  await stageSurplus(world, ROOM, { U: 16_000, O: 3000 }, 8);
  await stageWorks(world, "W8N3", { O: 12_000, U: 3000 }, { level: 6 });
  addHistory(world, { U: 10, O: 1, energy: 0.001 });
  addOrder(world, "buy", "U", 10);
  addOrder(world, "buy", "UO", 15, 200);
  addOrder(world, "buy", "UO", 14, 300);
  await setUp(world, { ...QUIET, "industry.shareEnergy": false });
  await world.until(() => held(world, ROOM, "UO") > 0, 300);
  world.bot.globalReset();
  await world.until(() => credits(world) === 200 * 15 + 300 * 14, 500);
  const goods = transactions(world).map((it) => `${it.amount} ${it.resourceType} from ${it.from}`);
  assert.deepEqual(goods.toSorted(), ["200 UO from W7N3", "300 UO from W7N3", "500 O from W8N3"]);
  assert.deepEqual([held(world, ROOM, "U"), held(world, ROOM, "O")], [15_500, 3000]);
});

for (const [reason, goods, O] of [
  ["worth more than the compound adds", 12_000, 5],
  ["in surplus nowhere", 3000, 0.1],
] as const)
  scenario(`a mineral is sold raw when the second is ${reason}`, async (world) => {
    await stageSurplus(world, ROOM, { U: 15_000, O: goods });
    addHistory(world, { U: 1, O, UO: 5, energy: 0.001 });
    addOrder(world, "buy", "U", 1);
    addOrder(world, "buy", "UO", 5);
    await setUp(world, QUIET);
    await world.until(() => credits(world) > 0, 200);
    assert.deepEqual([transactions(world)[0].resourceType, held(world, ROOM, "O")], ["U", goods]);
  });

scenario("a deal is booked at its true size while other credits come in", async (world) => {
  await stageWorks(world, ROOM, { KH: 1000 }, { level: 6 });
  const bid = addOrder(world, "buy", "KH", 2, 1000);
  // Another seller has been quicker, and left only this much.
  world.database.collection("market.orders").update(bid.id, { $set: { remainingAmount: 400 } });
  await setUp(world, QUIET);
  await ask(world, `sell("KH", 1000, 2)`);
  await world.until(() => credits(world) > 0, {
    limit: 200,
    eachTick() {
      if (credits(world) === 0) world.database.collection("market.orders").update(bid.id, { $set: { amount: 1000 } });
    },
  });
  world.bot.patch({ money: 50_000_000 });
  await nextStats(world);
  assert.equal(stat(world, "market.earned"), 800);
  assert.match(await ask(world, "industry()"), /#1 sell 600 KH/);
});

scenario("the reserve of 10,000 is kept even when the mineral is drawn on after the plan", async (world) => {
  await stageSurplus(world, ROOM, { U: 15_000 });
  addHistory(world, { U: 1 });
  addOrder(world, "buy", "U", 1);
  await setUp(world, QUIET);
  await world.until(() => JSON.stringify(world.bot.memory.qm_industry ?? "").includes("surplus"), 200);
  world.patch(world.bot.owned("storage"), { store: { energy: 250_000, U: 9000 } });
  await world.run(200);
  assert.deepEqual(transactions(world), []);
  assert.match(await ask(world, `why("industry")`), /sell 1000 U .* it lacks \d+ U/);
});

scenario("a purchase holds its price limit and the cap while orders vanish and change", async (world) => {
  await stageWorks(world, ROOM, {}, { level: 6 });
  world.bot.patch({ money: 1_000_000_000 });
  const [cheap, turncoat] = [addOrder(world, "sell", "X", 1), addOrder(world, "sell", "X", 1.5)];
  addOrder(world, "sell", "X", 2000);
  await setUp(world, { ...QUIET, "market.dayTicks": 400 });
  assert.match(await ask(world, `buy("X", 3000, 2)`), /^Refused: .*raise market.creditCap/);
  await ask(world, `set("market.creditCap", 2500)`);
  await ask(world, `buy("X", 3000, 2)`);

  cheap.withdraw();
  turncoat.reprice(1500);
  await world.run(200);
  assert.match(await ask(world, `why("industry")`), /no order on the market meets the limit of 2.000/);
  assert.equal(credits(world), 1_000_000);

  turncoat.reprice(2);
  await world.until(() => held(world, ROOM, "X") > 0, 100);
  world.bot.globalReset();
  await world.run(300);
  assert.deepEqual([held(world, ROOM, "X"), credits(world)], [1250, 997_500]);
  assert.match(await ask(world, `why("industry")`), /buy 1750 X .*2500.000 of today's cap of 2500/);
  await world.until(() => held(world, ROOM, "X") === 2500, 200);
});

scenario("with a cap, what an order lacks is bought, and no more", async (world) => {
  await stageWorks(world, ROOM, { H: 50 }, { level: 6 });
  addHistory(world, { O: 2 });
  world.bot.patch({ money: 1_000_000 });
  addOrder(world, "sell", "O", 2);
  await setUp(world, { ...QUIET, "market.creditCap": 1000 });
  await ask(world, `make("OH", 50)`);
  await world.until(() => held(world, ROOM, "OH") === 50, 600);
  assert.deepEqual([credits(world), held(world, ROOM, "O")], [900, 0]);
});
