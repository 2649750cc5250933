import assert from "node:assert/strict";
import { held, setUp, stageWorks, storeOf } from "../../support/industry.ts";
import { ask, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

const ROOM = "W7N3";
const QUIET = { "authority.minerals": "manual", "industry.boostStock": 0 };

scenario("one order yields 300 XGH2O and another 500 bars, through a reset and a spoiled lab", async (world, test) => {
  const raw = { H: 600, O: 300, Z: 300, K: 300, U: 2800, L: 300, X: 300 };
  await stageWorks(world, ROOM, raw, { level: 8 });
  for (const lab of world.bot.owned("lab").slice(0, 3))
    world.patch(lab, { store: { KH: 700 }, storeCapacity: null, storeCapacityResource: { energy: 2000, KH: 3000 } });
  await setUp(world, { ...QUIET, "surplus.batteries": 0 });
  assert.match(await ask(world, `make("XGH2O", 300)`), /takes order #\d make 300 XGH2O/);
  assert.match(await ask(world, `make("utrium_bar", 500)`), /takes order #\d make 500/);

  await world.until(() => held(world, ROOM, "UL") > 0, 800);
  world.bot.globalReset();
  const stored = (resource: string) => held(world, ROOM, resource, ["storage"]);
  await world.until(() => stored("XGH2O") >= 300 && stored("utrium_bar") >= 500, 3000);
  test.diagnostic(`done at tick ${world.time}`);

  await world.run(30);
  const goods = Object.entries(storeOf(world.bot.owned("storage")[0])).filter(
    ([name, n]) => n > 0 && name !== "energy",
  );
  assert.deepEqual(Object.fromEntries(goods), { KH: 2100, XGH2O: 300, utrium_bar: 500 });
  assert.match(await ask(world, "industry()"), /0 orders[^]*#\d make XGH2O is done/);
});

scenario("left alone, a colony mines its mineral and stocks boosts", async (world) => {
  await stageWorks(world, ROOM, { U: 200, O: 200 }, { level: 6 });
  await setUp(world);
  const [mineral] = world.objects({ room: ROOM, type: "mineral" });
  const native = String(mineral.mineralType);
  const before = held(world, ROOM, native, ["storage"]);
  await world.until(() => held(world, ROOM, "UO") > 0, 500);
  await world.until(() => held(world, ROOM, native, ["storage"]) >= before + 200, 1200);
  assert.equal(stat(world, `rooms.${ROOM}.industry.mining`), 1);

  world.patch(world.bot.owned("storage"), { store: { energy: 100_000, [native]: 100_000 } });
  await world.run(110);
  const left = world.get(mineral)!.mineralAmount;
  await world.run(20);
  assert.equal(world.get(mineral)!.mineralAmount, left);
  assert.match(await ask(world, `why("industry")`), /mining +the colony holds \d+ of its mineral, and has room for/);
});

scenario("an order that can never run is refused with its cause, and one that lacks goods waits", async (world) => {
  await stageWorks(world, ROOM, { H: 50 }, { level: 6, without: ["terminal"] });
  await setUp(world, QUIET);
  for (const [call, cause] of [
    [`make("gold", 5)`, /resource must be a resource as the game names it/],
    [`make("OH", -5)`, /amount must be a whole number from 1/],
    [`make("utrium_bar", 100)`, /W7N3 has no working factory/],
    [`make("composite", 20)`, /takes a factory of level 1/],
    [`make("power", 1)`, /no lab or factory makes power/],
    [`sell("H", 10, 1)`, /W7N3 has no working terminal/],
    [`buy("H", 10, "cheap")`, /price must be credits for one unit/],
    [`boost("XGH2O", "W7N3")`, /boosts neither harvesting nor building/],
    [`boost("UO", "W7N3:25,25")`, /for must be a source in one of our colonies/],
    [`target("W1N1", "H", 5)`, /room must be one of our colonies/],
    [`target("W7N3", "H")`, /amount is missing/],
    [`cancelOrder(4)`, /id must be the number of an order/],
  ] as const)
    assert.match(await ask(world, call), new RegExp(`^Refused: .*${cause.source}`));
  assert.match(await ask(world, "industry()"), /0 orders/);

  await ask(world, `make("OH", 50)`);
  assert.match(await ask(world, `why("industry")`), /#1 make 50 OH +it lacks 50 O/);
  assert.match(await ask(world, "cancelOrder(1)"), /is cancelled/);
  assert.equal(held(world, ROOM, "H", ["storage"]), 50);
});

scenario("labs and the factory run again in the tick in which they have cooled down", async (world) => {
  await stageWorks(world, ROOM, { L: 3000, H: 3000, U: 10_000 }, { level: 8 });
  await setUp(world, QUIET);
  await ask(world, `make("LH", 3000)`);
  await ask(world, `make("utrium_bar", 2000)`);
  const made = () => ["LH", "utrium_bar"].map((resource) => held(world, ROOM, resource));
  await world.until(() => made().every((amount) => amount > 0), 400);
  await world.run(40);
  const before = made();
  await world.run(180);
  // Eight labs make 5 each in 15 ticks, and the factory 100 in 20.
  assert.deepEqual(
    made().map((amount, index) => amount - before[index]),
    [480, 900],
  );
});
