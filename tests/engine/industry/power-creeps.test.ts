import assert from "node:assert/strict";
import { held, QUIET, setUp, stageWorks } from "../../support/industry.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { addOperator, effectOn, living, operators, setPowerLevel } from "../../support/power-creeps.ts";
import { C, Hostile, scenario, World } from "../../support/scenario.ts";

const ROOM = "W7N3";

async function staged() {
  const world = await World.create();
  await stageWorks(world, ROOM, { ops: 500, U: 2000, Z: 1000, O: 1000 }, { level: 8 });
  await setUp(world, QUIET);
  await world.close();
  return world.save();
}
const checkpoint = await staged();
const enable = (world: World) => world.patch(world.controller(), { isPowerEnabled: true });
const factory = (world: World) => world.bot.owned("factory")[0];

scenario("each step that cannot be undone is advice until its setting allows it", { checkpoint }, async (world) => {
  const advises = async (advice: RegExp) => {
    world.bot.globalReset();
    let reply = "";
    for (let tick = 0; tick < 120 && !advice.test(reply); tick++) reply = await ask(world, "powerCreeps()");
    assert.match(reply, advice);
  };
  setPowerLevel(world, 3);
  await advises(/could become a new operator.*powerCreeps.create/);
  assert.deepEqual(operators(world), []);
  await ask(world, `set("powerCreeps.create", true)`);
  await advises(/could raise "generate ops" of the power creep "operator-1"/);
  assert.deepEqual(
    operators(world).map(({ level }) => level),
    [0],
  );
  await ask(world, `set("powerCreeps.upgrade", true)`);
  await advises(/levels: 0[^]*if power were enabled there/);
  assert.deepEqual(Object.keys(operators(world)[0].powers).map(Number), [C.PWR_GENERATE_OPS, C.PWR_OPERATE_FACTORY]);
  assert.equal(living(world, "operator-1"), undefined);
  await ask(world, `set("powerCreeps.enableRooms", true)`);
  await advises(/could make commodities of level 1/);
  await world.until(() => world.controller().isPowerEnabled === true, 80);
  assert.match(await ask(world, `make("composite", 20)`), /^Refused: composite takes a factory of level 1/);
  await ask(world, `set("powerCreeps.levelFactories", true)`);
  await advises(/operate factory +1/);
  assert.equal(factory(world).level, undefined, "no level is fixed before there is something to make");
  assert.match(await ask(world, `make("composite", 20)`), /takes order/);
  await world.until(() => held(world, ROOM, "composite") === 20, 400);
  assert.equal(factory(world).level, 1);
  assert.equal(
    world.bot.notifications.filter((mail) => /cannot be undone|for good/.test(JSON.stringify(mail))).length,
    4,
  );
});

scenario(
  "an operator is renewed, operates labs and extensions, and is left alone on request",
  { checkpoint },
  async (world) => {
    enable(world);
    addOperator(world, "harvester-W7N3-1", { GENERATE_OPS: 2, OPERATE_LAB: 3, OPERATE_EXTENSION: 3 });
    addOperator(world, "Doomed", { GENERATE_OPS: 1 }, { deleteTime: Date.now() + 1e9 });
    const it = () => living(world, "harvester-W7N3-1")!;
    await ask(world, `make("UO", 1000)`);
    await world.until(() => world.bot.owned("lab").some((lab) => effectOn(world, lab) === 3), 200);
    world.patch(it(), { ageTime: world.time + 300 });
    world.patch(world.bot.owned("extension"), { store: { energy: 0 } });
    await world.until(() => Number(it().ageTime) > world.time + 4000, 60);
    await world.until(() => held(world, ROOM, "energy", ["extension"]) >= 7200, 40);
    await world.until(() => held(world, ROOM, "UO") > 990, 400);
    await world.run(30);
    assert.match(await ask(world, "industry()"), /make UO is done/);
    await nextStats(world);
    assert.deepEqual([stat(world, "powerCreeps.total"), stat(world, "powerCreeps.working")], [2, 1]);
    assert.equal(living(world, "Doomed"), undefined);

    assert.match(await ask(world, `powerCreep("Nobody", "manual")`), /^Refused: name must be a power creep/);
    assert.match(await ask(world, `powerCreep("Doomed", "W1N1")`), /^Refused: post must be one of our colonies/);
    assert.match(await ask(world, `powerCreep("harvester-W7N3-1", "manual")`), /is left to you/);
    world.patch(it(), { ageTime: world.time + 300 });
    world.bot.globalReset();
    await world.run(60, () => assert.ok(!JSON.stringify(world.bot.intents).includes(it()._id)));
    assert.match(await ask(world, `why("powerCreeps")`), /leaves it to you[^]*marked it for deletion/);
  },
);

scenario("under attack an operator strengthens the towers", { checkpoint }, async (world) => {
  enable(world);
  addOperator(world, "Guard", { OPERATE_TOWER: 2, REGEN_SOURCE: 1 });
  await world.until(() => Boolean(living(world, "Guard")), 30);
  new Hostile(world).launch("duo", { room: ROOM, boosted: true });
  await world.until(() => world.bot.owned("tower").some((tower) => effectOn(world, tower) === 2), 100);
  assert.match(await ask(world, `why("powerCreeps")`), /regenerate source +1 +it keeps to the base/);
});
