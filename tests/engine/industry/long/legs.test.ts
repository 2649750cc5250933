// Convoys that are split into legs.
import assert from "node:assert/strict";
import { held, QUIET, setUp, stageWorks, storeOf, transactions } from "../../../support/industry.ts";
import { ask } from "../../../support/operator.ts";
import { scenario, type World } from "../../../support/scenario.ts";

const EMPIRE = { gcl: 3, cpu: 80 };
const STILL = { ...QUIET, "industry.shareEnergy": false };

const stocks = (world: World, rooms: string[]) => rooms.map((room) => held(world, room, "KH", ["storage", "terminal"]));

for (const hasLegs of [true, false])
  scenario(`goods for a far colony go ${hasLegs ? "in legs" : "nowhere without legs"}`, EMPIRE, async (world) => {
    // By terminal to the second, and from there on foot.
    const rooms = ["W1N1", "W7N3", "W8N3"];
    await stageWorks(world, rooms[0], { KH: 5000 }, { level: 6 });
    await stageWorks(world, rooms[1], {}, { level: 6 });
    await stageWorks(world, rooms[2], {}, { level: 4 });
    await setUp(world, { ...STILL, "industry.convoyLegs": hasLegs });
    await ask(world, `target("W8N3", "KH", 1000)`);
    if (!hasLegs) {
      await world.run(110);
      assert.match(await ask(world, `balance("KH")`), /0 transfers/);
      return assert.deepEqual(stocks(world, rooms), [5000, 0, 0]);
    }
    assert.match(await ask(world, `balance("KH")`), /W1N1 +to W8N3 +1000 via W7N3/);
    await world.until(() => transactions(world).length > 0, 200);
    world.bot.globalReset();
    await world.until(() => held(world, "W8N3", "KH", ["storage"]) === 1000, 1200);
    await world.run(110);
    assert.deepEqual([stocks(world, rooms), transactions(world).length], [[4000, 0, 1000], 1]);
  });

for (const hasLegs of [true, false])
  scenario(
    `a convoy over three rooms ${hasLegs ? "changes carriers" : "has one carrier without legs"}`,
    EMPIRE,
    async (world, test) => {
      const row = ["W8N3", "W7N3", "W6N3", "W5N3"];
      for (const [index, room] of row.slice(1).entries()) world.connect(row[index], room);
      const rooms = [row[0], row[1], row[3]];
      for (const room of rooms) await stageWorks(world, room, room === rooms[0] ? { KH: 5000 } : {}, { level: 5 });
      await setUp(world, { ...STILL, "industry.convoyLegs": hasLegs });
      await ask(world, `target("W5N3", "KH", 2000)`);

      const bringers = new Set<string>();
      world.onTick(() => {
        const holders = world.objects({ "store.KH": { $gt: 0 } });
        assert.equal(
          holders.reduce((sum, it) => sum + storeOf(it).KH, 0),
          5000,
        );
        for (const { room, type, name } of holders)
          if (room === rooms[2] && type === "creep") bringers.add(String(name).split("-")[1]);
        if (world.time % 170 === 0) world.bot.globalReset();
      });
      await world.until(() => stocks(world, rooms)[2] === 2000, 3000);
      test.diagnostic(`delivered at tick ${world.time}`);
      await world.run(110);
      assert.deepEqual([stocks(world, rooms), [...bringers]], [[3000, 0, 2000], [rooms[hasLegs ? 1 : 0]]]);
      assert.doesNotMatch(await ask(world, "missions()"), /convoy/);
    },
  );
