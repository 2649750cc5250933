// Orders that the bot places on the market, and another player who takes them.
import assert from "node:assert/strict";
import { addHistory, addOrder, credits, held, QUIET, setUp, stageSurplus, stageWorks } from "../../support/industry.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const [ROOM, ABROAD] = ["W7N3", "W8N3"];
const EAGER = { ...QUIET, "market.creditCap": 5000, "market.standAfter": 20 };

const standing = (world: World) =>
  world.database.collection("market.orders").find({ user: world.bot.id }) as unknown as {
    _id: string;
    type: string;
    price: number;
    remainingAmount: number;
    active: boolean;
  }[];
const terms = (world: World) => standing(world).map((it) => `${it.type} ${it.remainingAmount} at ${it.price / 1000}`);
const isOpen = (world: World) => standing(world).some((order) => order.active);

/** Stages the bot with 10,000 credits, and returns how the other player takes some of its order. */
async function market(world: World, goods: Record<string, number>) {
  await stageWorks(world, ROOM, goods, { level: 6 });
  const trader = world.addPlayer("Trader", { code: "module.exports.loop = () => {};" });
  world.claim(ABROAD, { level: 6, user: trader.id });
  const place = { ...world.freeTiles(world.controller(ABROAD))[0], room: ABROAD };
  world.addStructure("terminal", place, { user: trader.id, store: { energy: 50_000, O: 10_000 } });
  for (const player of [trader, world.bot]) player.patch({ money: 10_000_000 });
  addHistory(world, { KH: 3, O: 2 });
  return async (amount: number) => {
    await world.until(() => isOpen(world), 300);
    const line = `Game.market.deal("${standing(world)[0]._id}", ${amount}, "${ABROAD}")`;
    assert.equal(await trader.console(line), "0");
    await world.run(11);
  };
}

scenario("a sale that finds no bid stands at the going price if it may, through a reset", async (world) => {
  const take = await market(world, { KH: 1500 });
  await setUp(world, { ...EAGER, "market.standingOrders": false });
  await ask(world, `sell("KH", 1000, 1)`);
  await world.run(120);
  assert.deepEqual(terms(world), []);

  await ask(world, `set("market.standingOrders", true)`);
  await take(400);
  assert.deepEqual(terms(world), ["sell 600 at 3"]);
  assert.match(await ask(world, `why("industry")`), /#1 sell 600 KH.*stands on the market with 600 at 3.000/);
  world.bot.globalReset();
  await take(600);
  await nextStats(world);
  assert.match(await ask(world, "industry()"), /0 orders[^]*#1 sell KH is done/);
  assert.deepEqual([held(world, ROOM, "KH"), credits(world), terms(world)], [500, 10_000 + 3000 - 150, []]);
  assert.deepEqual([stat(world, "market.earned"), stat(world, "market.spent")], [3000, 150]);
});

scenario("a bid and its fee stay within the cap, and it is withdrawn with its order", async (world) => {
  const take = await market(world, {});
  await setUp(world, { ...EAGER, "market.creditCap": 2100 });
  await ask(world, `buy("O", 3000, 5)`);
  await take(300);
  assert.deepEqual([terms(world), held(world, ROOM, "O")], [["buy 700 at 2"], 300]);
  assert.match(await ask(world, "industry()"), /#1 buy 2700 O[^]*700.000 of today's cap/);
  await ask(world, "cancelOrder(1)");
  await world.run(3);
  assert.deepEqual([terms(world), credits(world)], [[], 10_000 - 100 - 600]);
});

scenario("an order that the player cancels is not placed again, and one makes way for a deal", async (world) => {
  await market(world, { KH: 1000 });
  await setUp(world, EAGER);
  await ask(world, `sell("KH", 500, 1)`);
  await world.until(() => isOpen(world), 200);
  await world.bot.console(`Game.market.cancelOrder("${standing(world)[0]._id}")`);
  await world.run(90);
  assert.deepEqual(terms(world), []);
  assert.match(await ask(world, `why("industry")`), /#1 sell 500 KH.*no order on the market meets/);

  await ask(world, "cancelOrder(1)");
  await ask(world, `sell("KH", 500, 1)`);
  await world.until(() => isOpen(world), 200);
  addOrder(world, "buy", "KH", 2);
  await world.until(() => held(world, ROOM, "KH") === 500, 100);
  assert.deepEqual(terms(world), []);
});

scenario(
  "surplus stands rather than take a poor bid, concedes, and goes when stale; the ledger has each credit",
  async (world) => {
    await stageSurplus(world, ROOM, { H: 15_000, O: 100 });
    world.bot.patch({ money: 10_000_000 });
    addHistory(world, { H: 10, energy: 1 });
    addOrder(world, "buy", "H", 7.2);
    await setUp(world, { ...EAGER, "market.repriceAfter": 50, "market.staleAfter": 150, "industry.mineralTarget": 0 });
    await world.bot.console(
      `Game.market.createOrder({ type: "sell", resourceType: "O", price: 90, totalAmount: 100, roomName: "${ROOM}" })`,
    );
    const seen = new Set<string>();
    await world.until(() => credits(world) > 10_000, {
      limit: 500,
      eachTick: () => terms(world).forEach((it) => seen.add(it)),
    });
    assert.deepEqual(
      [...seen],
      ["sell 100 at 90", "sell 1000 at 10", "sell 1000 at 9.5", "sell 1000 at 9", "sell 1000 at 8.5"],
    );
    assert.deepEqual(terms(world), ["sell 100 at 90"]);
    await world.run(2);
    assert.match(
      await ask(world, "ledger()"),
      /sales +\+7200.000\npurchases +-0.000\nfees +-500.000\nnot the bot's +-450.000/,
    );
  },
);

scenario(
  "a bid is raised within the cap with its fee counted, and keeps a price that the player gives it",
  async (world) => {
    await market(world, {});
    await setUp(world, { ...EAGER, "market.repriceAfter": 50 });
    await ask(world, `buy("O", 1000, 5)`);
    await world.until(() => terms(world)[0] === "buy 1000 at 2.1", 250);
    assert.equal(credits(world), 10_000 - 100 - 5);
    await world.bot.console(`Game.market.changeOrderPrice("${standing(world)[0]._id}", 1)`);
    await world.run(120);
    assert.deepEqual(terms(world), ["buy 1000 at 1"]);
  },
);
