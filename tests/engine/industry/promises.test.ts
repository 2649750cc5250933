// The player's own orders on the market, beside the bot's work.
import assert from "node:assert/strict";
import { addHistory, addOrder, held, QUIET, setUp, stageSurplus, stageWorks } from "../../support/industry.ts";
import { transactions, whyIndustry } from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const [ROOM, OTHER] = ["W7N3", "W8N3"];

const inTerminal = (world: World) => held(world, ROOM, "L", ["terminal"]);

/** The player puts L into the terminal, and offers it by hand. */
function offer(world: World, amount: number, promised = amount) {
  world.patch(world.bot.owned("terminal", ROOM), { store: { energy: 5000, L: amount } });
  return addOrder(world, "sell", "L", 25, promised, { room: ROOM, user: world.bot.id });
}

scenario("what the player offers is not sold, and a surplus beside it is", async (world) => {
  await stageSurplus(world, ROOM, { L: 0 });
  addHistory(world, { L: 20 });
  offer(world, 20_000);
  addOrder(world, "buy", "L", 20);
  await setUp(world, QUIET);
  await whyIndustry(world, /can spare 0 of its mineral[^]*20000 L for your own orders/);
  assert.match(await ask(world, `sell("L", 100, 1)`), /^Refused: .*your own orders on the market offer 20000/);

  world.patch(world.bot.owned("storage"), { store: { energy: 250_000, L: 15_000 } });
  await world.until(() => transactions(world).length > 0, 400);
  assert.equal(inTerminal(world), 20_000);
});

scenario("labs and balancing leave it alone until the order is gone", { gcl: 2, cpu: 40 }, async (world) => {
  await stageWorks(world, ROOM, { H: 500 }, { level: 6 });
  await stageWorks(world, OTHER, {}, { level: 6 });
  const order = offer(world, 20_000);
  await setUp(world, { ...QUIET, "industry.shareEnergy": false });
  await ask(world, `make("LH", 500, "${ROOM}")`);
  await world.run(150);
  assert.equal(inTerminal(world), 20_000);
  await whyIndustry(world, /make 500 LH +it lacks 500 L, since your own orders/);
  order.withdraw();
  await world.until(() => held(world, OTHER, "L") > 0, 200);
});

scenario("an order for more than the colony has does not drain the others", { gcl: 2, cpu: 40 }, async (world) => {
  await stageWorks(world, ROOM, {}, { level: 6 });
  await stageWorks(world, OTHER, { L: 5000 }, { level: 6 });
  offer(world, 0, 1_000_000);
  await setUp(world, { ...QUIET, "industry.shareEnergy": false });
  await world.run(150);
  assert.deepEqual(transactions(world), []);
});

scenario("no deal is made with a terminal of ours", { gcl: 2, cpu: 40 }, async (world) => {
  await stageWorks(world, ROOM, { KH: 1000 }, { level: 6 });
  await stageWorks(world, OTHER, {}, { level: 6 });
  world.bot.patch({ money: 100_000_000 });
  addOrder(world, "buy", "KH", 50, 1000, { room: OTHER, user: world.bot.id });
  // The room's last owner left this one behind.
  addOrder(world, "buy", "KH", 50, 1000, { room: OTHER });
  await setUp(world, { ...QUIET, "industry.shareEnergy": false });
  await ask(world, `sell("KH", 1000, 1, "${ROOM}")`);
  await whyIndustry(world, /no order on the market meets the limit/);
});

scenario("with an empty Storage, energy that is on offer is the last that spawns get", async (world) => {
  await stageWorks(world, ROOM, {}, { level: 7 });
  world.patch(world.bot.owned("storage"), { store: { energy: 0 } });
  world.patch(world.bot.owned("extension"), { store: { energy: 0 } });
  world.patch(world.bot.owned("terminal"), { store: { energy: 20_000 } });
  world.patch(world.bot.owned("factory"), { store: { energy: 3000 } });
  addOrder(world, "sell", "energy", 25, 20_000, { room: ROOM, user: world.bot.id });
  await setUp(world, QUIET);
  await world.until(() => held(world, ROOM, "energy", ["terminal"]) < 20_000, 300);
  assert.ok(held(world, ROOM, "energy", ["factory"]) <= 800, "the factory had more than a hauler's load left");
});
