// Goods that the operator sends or keeps, and those that allies ask for.
import assert from "node:assert/strict";
import { readModules } from "../../../deploy/build/modules.ts";
import {
  addHistory,
  addOrder,
  held,
  QUIET,
  setUp,
  stageSurplus,
  stageWorks,
  transactions,
  whyIndustry,
} from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { C, scenario, type World } from "../../support/scenario.ts";

const HOME = "W7N3";
const FAR = "W2N7";

function addTerminal(world: World, store: object = {}) {
  const { id } = world.addPlayer("Alice");
  world.patch([world.controller(FAR)], { user: id, level: 6, downgradeTime: 100_000 });
  return world.add("terminal", { room: FAR, x: 25, y: 25 }, { user: id, store, storeCapacity: C.TERMINAL_CAPACITY });
}

scenario(
  "a send is fetched, paid for and arrives whole, though the terminal is nearly full at first",
  async (world) => {
    await stageWorks(world, HOME, { H: 5000 }, { level: 6 });
    const terminal = addTerminal(world, { O: C.TERMINAL_CAPACITY - 400 });
    await setUp(world, { ...QUIET, "industry.terminalEnergy": 0 });
    await world.run(2);
    assert.match(await ask(world, `send("${FAR}", "H", 6000)`), /^Refused: it lacks 1000 H/);
    assert.match(
      await ask(world, `send("${FAR}", "h", 1500)`),
      /takes order #\d+ send 1500 H to W2N7[^]*The fee is 231 energy/,
    );
    await world.until(() => held(world, FAR, "H") === 400, 150);
    world.bot.globalReset();
    await world.run(30);
    assert.match(await ask(world, 'why("industry")'), /send 1100 H to W2N7 +nothing arrived in W2N7/);
    world.patch([terminal], { store: { O: 0 } });
    await world.until(() => /send H is done/.test(world.bot.log), 150);
    assert.deepEqual(
      transactions(world).map((it) => it.amount),
      [400, 1100],
    );
    assert.equal(held(world, HOME, "H"), 3500);
  },
);

scenario("a reserve waits in the terminal and is not sold, and the operator's own send draws on it", async (world) => {
  await stageSurplus(world, HOME, { U: 16_000 });
  addTerminal(world);
  addHistory(world, { U: 1, energy: 0.001 });
  addOrder(world, "buy", "U", 1);
  await ask(world, 'reserve("default", "U", 15500)');
  await setUp(world, QUIET);
  await world.until(() => held(world, HOME, "U", ["terminal"]) >= 3000, 250);
  await whyIndustry(world, /can spare 500 of its mineral/);
  await ask(world, `send("${FAR}", "U", 2000)`);
  await world.until(() => held(world, FAR, "U") === 2000, 50);
  assert.equal(transactions(world).length, 1);
});

scenario("two copies of the bot trade through segment 90, within the giver's budget", async (world) => {
  await stageWorks(world, HOME, { H: 9000 }, { level: 6 });
  await stageWorks(world, FAR, {}, { level: 6 });
  const ally = world.addPlayer("Alice", { code: readModules(process.env.QM_MODULES!) });
  world.patch(world.objects({ room: FAR, user: world.bot.id }), { user: ally.id });
  addHistory(world, { H: 2, energy: 1 });
  const settings = { ...QUIET, "industry.mineralTarget": 0, "authority.remotes": "manual", "scouting.depth": 0 };
  const pending = {
    preset: "growth",
    settings: { ...settings, "allies.publish": true },
    allies: [world.bot.name],
    targets: { H: 2000 },
  };
  ally.editMemory((memory) => (memory.qm_file = { v: 1, data: { pending } }));
  await setUp(world, settings);
  await ask(world, 'player("Alice", "friendly")');
  await world.until(() => /"resourceType":"H","amount":2000/.test(ally.segments[90] ?? ""), 120);
  assert.match(await ask(world, "allies()"), /not answered, since allies.budget is 0/);

  // A unit is worth 2 energy, and 0.15 more in fees.
  await ask(world, 'set("allies.budget", 2154)');
  await world.until(() => held(world, FAR, "H") > 0, 200);
  assert.match(await ask(world, "allies()"), /"Alice" asks for:\n +2000 +H +in W2N7/);
  await world.until(() => /"resourceType":"H","amount":1000/.test(ally.segments[90]), 220);
  assert.deepEqual(
    transactions(world).map((it) => [it.amount, it.resourceType, it.to]),
    [[1000, "H", FAR]],
  );

  ally.configure({ code: "module.exports.loop = () => {}" });
  const hostile = { roomName: "<script>", resourceType: "H\ud800", amount: 1e99 };
  ally.segments[90] = JSON.stringify({
    requests: { resource: [hostile, { roomName: FAR, resourceType: "H", amount: 1e99 }] },
  }).replace("\\ud800", "\ud800");
  await world.run(110);
  assert.match(await ask(world, "allies()"), /"Alice" asks for:\n +4294967295 +H +in W2N7\nWe ask/);
  assert.equal(transactions(world).length, 1);
  assert.deepEqual(ally.errors, []);
});
