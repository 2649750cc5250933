import assert from "node:assert/strict";
import { stageMarket } from "../../../deploy/bench/market.ts";
import { credits, held, QUIET, setUp, stageWorks, storeOf, transactions } from "../../support/industry.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

const HOME = "W7N3";

scenario(
  "surplus is packed into a reserve of batteries, the rest is sold, and the batteries come back",
  async (world) => {
    await stageWorks(world, HOME, { energy: 265_000 }, { level: 8 });
    stageMarket(world, "W10N3", { energy: 27 });
    await setUp(world, { ...QUIET, "surplus.batteries": 200 });
    await world.until(() => held(world, HOME, "battery") === 200 && credits(world) > 0, 300);
    assert.ok(transactions(world).every(({ resourceType }) => resourceType === "energy"));
    assert.ok(held(world, HOME, "energy", ["storage"]) > 225_000);

    const [storage] = world.bot.owned("storage");
    world.patch(storage, { store: { ...storeOf(storage), energy: 80_000 } });
    await world.until(() => held(world, HOME, "battery") < 200, 300);
  },
);

scenario("a nuker fires only on a confirmed order, and never at a friend", async (world) => {
  await stageWorks(world, HOME, {}, { level: 8 });
  const [nuker] = world.bot.owned("nuker");
  world.patch(nuker, { cooldownTime: 0 });
  world.claim("W5N3", { level: 3, user: world.addPlayer("Rival").id });
  await setUp(world, QUIET);
  const fire = `nuke("W5N3:20,20", "${HOME}", "confirm")`;
  assert.match(await ask(world, `nuke("W1N9:20,20")`), /Refused.*W1N9 has not been seen/);
  assert.match(await ask(world, `nuke("${HOME}:20,20", "${HOME}", "confirm")`), /Refused.*our own colony/);
  world.addCreep("move", world.freeTiles({ room: "W5N3", x: 25, y: 25 })[0]);
  await world.run(3);
  assert.match(await ask(world, fire), /Refused.*lacks 300000 energy and 5000 ghodium/);

  world.patch(nuker, { store: { energy: 300_000, G: 5000 } });
  assert.match(await ask(world, `nuke("W5N3:20,20")`), /^Nothing is fired yet.*owned by "Rival"/);
  assert.match(await ask(world, `nuke("W5N3:20,20", null, "confirm")`), /Refused.*from/);
  assert.match(await ask(world, `nuke("W5N3:20,20", "${HOME}", true)`), /Refused.*confirm/);
  await ask(world, `player("Rival", "friendly")`);
  assert.match(await ask(world, fire), /Refused.*who is a friend/);
  await ask(world, `player("Rival", "enemy")`);
  await world.run(20);
  assert.deepEqual(world.objects({ type: "nuke" }), []);

  assert.match(await ask(world, fire), /fires a nuke/);
  assert.match(await ask(world, fire), /Refused.*cools down/);
  assert.deepEqual(
    world.objects({ type: "nuke" }).map(({ room, x, y }) => [room, x, y]),
    [["W5N3", 20, 20]],
  );
});

scenario("power in the terminal becomes GPL through a global reset, down to the operator's target", async (world) => {
  await stageWorks(world, HOME, {}, { level: 8 });
  world.patch(world.bot.owned("terminal"), { store: { power: 650 } });
  await setUp(world, QUIET);
  await ask(world, `target("${HOME}", "power", 500)`);
  await world.until(() => held(world, HOME, "power") < 600, 250);
  world.bot.globalReset();
  await world.until(() => held(world, HOME, "power") === 500, 200);
  await world.run(30);
  await nextStats(world);
  assert.equal(stat(world, "gpl.progress"), 150);
  assert.equal(stat(world, `rooms.${HOME}.ledger.power.total.power`), -150);
});
