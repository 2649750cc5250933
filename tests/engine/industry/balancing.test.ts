import assert from "node:assert/strict";
import { held, setUp, stageWorks, transactions } from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { C, scenario, type World } from "../../support/scenario.ts";

const QUIET = { "authority.minerals": "manual", "industry.boostStock": 0, "industry.shareEnergy": false };
const LOT = 1000;

const stocks = (world: World, rooms: string[]) => rooms.map((room) => held(world, room, "KH", ["storage", "terminal"]));

scenario("three colonies share by their targets and then send nothing", { gcl: 3, cpu: 60 }, async (world) => {
  const rooms = ["W7N3", "W8N3", "W2N5"];
  for (const room of rooms) await stageWorks(world, room, room === rooms[0] ? { KH: 12_000 } : {}, { level: 6 });
  await setUp(world, QUIET);
  const targets = [4000, 8000, 12_000];
  for (const [index, room] of rooms.entries()) await ask(world, `target("${room}", "KH", ${targets[index]})`);
  const isSettled = () => stocks(world, rooms).every((stock, index) => Math.abs(stock - targets[index] / 2) <= LOT);
  await world.until(isSettled, 700);
  await world.run(150);
  const sent = transactions(world).length;
  await world.run(250);

  assert.ok(isSettled() && transactions(world).length === sent);
  assert.equal(
    rooms.reduce((sum, room) => sum + held(world, room, "KH"), 0),
    12_000,
  );
  const ways = transactions(world).map(({ from, to }) => `${from} ${to}`);
  assert.ok(
    transactions(world).every(({ from, to }) => !ways.includes(`${to} ${from}`)),
    `${ways}`,
  );
  assert.match(await ask(world, `routes("W7N3")`), /W7N3-hub-to-W\dN\d-by-terminal-KH +active .* [1-9]\d+\n/);
});

scenario("a colony without a terminal gets its goods by convoy", { gcl: 2, cpu: 40 }, async (world) => {
  await stageWorks(world, "W7N3", { KH: 5000 }, { level: 6 });
  await stageWorks(world, "W8N3", {}, { level: 4 });
  await setUp(world, QUIET);
  await ask(world, `target("W8N3", "KH", 1500)`);
  await world.until(() => held(world, "W8N3", "KH", ["creep"]) > 0, 900);
  world.bot.globalReset();
  await world.until(() => held(world, "W8N3", "KH", ["storage"]) >= 1500, 600);
  await world.run(220);
  assert.deepEqual(stocks(world, ["W7N3", "W8N3"]), [3500, 1500]);
  assert.match(await ask(world, `routes("W7N3")`), /W7N3-hub-to-W8N3-KH +active/);

  await ask(world, `target("W8N3", "KH", 2500)`);
  const carried = () => held(world, "W7N3", "KH", ["creep"]);
  await world.until(() => carried() > 0, 900);
  await ask(world, `set("authority.balancing", "manual")`);
  const [, id] = /(convoy:W7N3:\d+) +active .* carrier-/.exec(await ask(world, "missions()"))!;
  assert.match(await ask(world, `cancel("${id}")`), /is cancelled/);
  await world.until(() => carried() === 0, 100);
  assert.deepEqual(stocks(world, ["W7N3", "W8N3"]), [3500, 1500]);
});

scenario(
  "a full terminal is cleared and a cooling one waited for; pilot sends nothing",
  { gcl: 2, cpu: 40 },
  async (world) => {
    await stageWorks(world, "W7N3", { KH: 2000 }, { level: 6 });
    await stageWorks(world, "W8N3", {}, { level: 6 });
    world.patch(world.bot.owned("terminal", "W7N3"), { cooldownTime: 350 });
    await setUp(world, { ...QUIET, "authority.balancing": "manual" });
    assert.match(await ask(world, `target("W8N3", "KH", 2000)`), /Nothing is sent: authority.balancing is manual/);
    await world.run(110);
    assert.match(await ask(world, `industry("W7N3")`), /0 orders/);

    await ask(world, `set("authority.balancing", "autonomous")`);
    await world.run(170);
    assert.match(
      await ask(world, `why("industry", "W7N3")`),
      /send 2000 KH to W8N3 +the terminal cools down .*It waits up to/,
    );
    world.patch(world.bot.owned("terminal", "W8N3"), { store: { energy: 0, ZH: C.TERMINAL_CAPACITY } });
    let inTerminal: number = C.TERMINAL_CAPACITY;
    await world.until(() => held(world, "W8N3", "KH") === 2000, {
      limit: 500,
      eachTick() {
        const now = held(world, "W8N3", "ZH", ["terminal"]);
        assert.ok(now <= inTerminal, "goods went back into the terminal");
        inTerminal = now;
      },
    });
    assert.equal(transactions(world).length, 1);
  },
);
