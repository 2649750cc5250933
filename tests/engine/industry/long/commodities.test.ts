import assert from "node:assert/strict";
import { addHistory, addOrder, credits, QUIET, setUp, stageWorks, transactions } from "../../../support/industry.ts";
import { addOperator, effectOn } from "../../../support/power-creeps.ts";
import { addDeposit, C, scenario } from "../../../support/scenario.ts";

const [ROOM, HIGHWAY] = ["W1N1", "W0N1"];
const SWITCH = 40_000;

scenario(
  "an operator regenerates sources and levels a factory, which makes switches of mined silicon for a fair price",
  async (world, test) => {
    await stageWorks(world, ROOM, { U: 6000, O: 6000 }, { level: 8 });
    addDeposit(world, HIGHWAY, { type: "silicon" });
    addOperator(world, "Smith", {
      GENERATE_OPS: 4,
      OPERATE_FACTORY: 1,
      REGEN_SOURCE: 4,
      OPERATE_EXTENSION: 3,
      OPERATE_LAB: 3,
    });
    addHistory(world, { energy: 27, silicon: 500, wire: 2600, switch: SWITCH, U: 20, O: 30, ops: 100 });
    for (const [resource, price] of [
      ["silicon", 490],
      ["wire", 2500],
      ["switch", 0.97 * SWITCH],
    ] as const)
      addOrder(world, "buy", resource, price);
    const allowed = { "powerCreeps.enableRooms": true, "powerCreeps.levelFactories": true };
    await setUp(world, { ...QUIET, ...allowed, "authority.deposits": "autonomous" });

    const sources = world.sources().map(({ _id }) => _id);
    const harvests: number[] = [];
    world.onTick(() => {
      const events = world.events(ROOM) as { event: number; data: { targetId: string; amount: number } }[];
      const taken = events.filter(({ event, data }) => event === C.EVENT_HARVEST && sources.includes(data.targetId));
      harvests.push(taken.reduce((sum, { data }) => sum + data.amount, 0));
    });
    const sold = () => transactions(world).filter(({ resourceType }) => resourceType !== "energy");
    await world.until(() => sold().length > 0, 5000);
    await world.run(2);
    const [factory] = world.bot.owned("factory");
    const rate = harvests.slice(-900).reduce((sum, each) => sum + each) / 900;
    test.diagnostic(
      `${sold()[0].amount} switches sold at tick ${world.time}; ${rate.toFixed(1)} energy a tick harvested`,
    );
    assert.deepEqual(
      sold().map(({ resourceType }) => resourceType),
      ["switch"],
    );
    assert.equal(credits(world), sold()[0].amount * 0.97 * SWITCH);
    assert.deepEqual([factory.level, effectOn(world, factory)], [1, 1]);
    assert.ok(rate > 0.9 * 2 * (10 + 4000 / 300), `it harvests ${rate}`);
  },
);
