// Giving up a colony loses nothing, unless the operator says that it may.
import assert from "node:assert/strict";
import { addOrder, type Goods, held, QUIET, setUp, stageWorks, transactions } from "../../support/industry.ts";
import { ask, stat } from "../../support/operator.ts";
import { C, scenario, type World } from "../../support/scenario.ts";

/** Too far apart for haulers. */
const [HEIR, LEAVING] = ["W7N3", "W2N5"];
const TWO = { gcl: 2, cpu: 60 };

const isOurs = (world: World) => world.controller(LEAVING).user === world.bot.id;
const abandon = (world: World, word: string) => ask(world, `abandon("${LEAVING}", "${word}")`);

async function stage(world: World, storage: Goods, terminal: Goods, heirLevel = 6): Promise<void> {
  await stageWorks(world, HEIR, { L: 9000 }, { level: heirLevel });
  await stageWorks(world, LEAVING, storage, { level: 6 });
  world.patch(world.bot.owned("terminal", LEAVING), { store: terminal });
  await setUp(world, { ...QUIET, "scouting.depth": 0, "authority.balancing": "manual" });
}

scenario("all goods leave by terminal before the colony is unclaimed, and none come in", TWO, async (world) => {
  await stage(world, { energy: 8000, XGH2O: 2000 }, { XUH2O: 9500 });
  world.patch(world.bot.owned("lab", LEAVING)[0], { store: { XLHO2: 500 } });
  const reply = await abandon(world, "confirm");
  await ask(world, `set("authority.balancing", "autonomous")`);
  await world.run(40);
  world.bot.globalReset();
  await world.until(() => !isOurs(world), 600);
  assert.deepEqual(
    ["XGH2O", "XUH2O", "XLHO2"].map((boost) => held(world, HEIR, boost)),
    [2000, 9500, 500],
  );
  assert.ok(held(world, LEAVING, "energy", ["storage", "terminal"]) < 1000);
  assert.ok(transactions(world).every(({ to }) => to === HEIR));
  assert.match(reply, /holds 9500 XUH2O, 2000 XGH2O, 500 XLHO2, \d+ energy. Its goods go to W7N3 by terminal/);
  assert.equal(stat(world, "faults.total"), 0);
});

scenario("a colony with a full terminal and no energy is sent its fees", TWO, async (world) => {
  await stage(world, { energy: 0 }, { XUH2O: C.TERMINAL_CAPACITY });
  await abandon(world, "confirm");
  await world.until(() => held(world, HEIR, "XUH2O") >= 10_000, 300);
  assert.ok(isOurs(world));
});

scenario("an evacuation can be cancelled, and the operator's orders go on", TWO, async (world) => {
  await stage(world, { energy: 200_000, H: 500, O: 500 }, {});
  await ask(world, `make("OH", 50, "${LEAVING}")`);
  assert.match(await abandon(world, "cancel"), /^Refused: W2N5 is not being evacuated/);
  await abandon(world, "confirm");
  await world.run(2);
  assert.match(await ask(world, `why("industry", "${LEAVING}")`), /make 50 OH +the colony is being abandoned/);
  assert.match(await abandon(world, "cancel"), /W2N5 is kept/);
  await world.until(() => held(world, LEAVING, "OH") > 0, 300);
  assert.ok(isOurs(world));
  assert.doesNotMatch(await ask(world, "colonies()"), /given up|unclaimed/);
});

scenario("goods with no way out are lost only on a word of its own", TWO, async (world) => {
  await stage(world, { energy: 0 }, { XUH2O: 12_000 }, 5);
  const reply = await abandon(world, "confirm");
  await world.run(40);
  assert.ok(isOurs(world));
  assert.match(reply, /^Refused: W2N5 holds 12000 XUH2O.*"discard"/);
  assert.match(await abandon(world, "discard"), /loses 12000 XUH2O/);
  await world.until(() => !isOurs(world), 40);
});

scenario("what the player offers stays, and a stuck evacuation is called off", TWO, async (world) => {
  await stage(world, { energy: 0 }, { energy: 900, XUH2O: 3000 });
  addOrder(world, "sell", "XUH2O", 900, 2000, { room: LEAVING, user: world.bot.id });
  const reply = await abandon(world, "confirm");
  await world.run(60);
  assert.deepEqual([isOurs(world), held(world, HEIR, "XUH2O")], [true, 1000]);
  assert.match(reply, /Your own orders on the market offer 2000 XUH2O/);

  // As an earlier build saved an evacuation, here at its deadline.
  const evacuations = [{ room: LEAVING, heir: null, until: world.time }];
  world.bot.editMemory((memory) => void (memory.qm_colonising = { v: 1, data: { evacuations } }));
  world.bot.globalReset();
  await world.run(30);
  assert.ok(isOurs(world));
  assert.match(await ask(world, "colonies()"), /W2N5 is kept, and its evacuation is called off.*2000 XUH2O/);
  assert.match(JSON.stringify(world.bot.notifications), /called off/);
});
