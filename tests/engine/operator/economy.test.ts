import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { stayHome } from "../../support/crew.ts";
import { ask, nextStats, stat, statAt } from "../../support/operator.ts";
import { C, range, scenario, type World } from "../../support/scenario.ts";

const ROOM = "rooms.W7N3";

/** Sums the engine's own record of each tick's harvests, by source. */
function tallyHarvests(world: World): Map<string, number> {
  const sums = new Map<string, number>();
  world.onTick(() => {
    for (const { event, data } of world.events()) {
      const { targetId, amount } = data as { targetId: string; amount: number };
      if (event === C.EVENT_HARVEST) sums.set(targetId, (sums.get(targetId) ?? 0) + amount);
    }
  });
  return sums;
}

scenario("the ledger and the yields in the stats are the engine's own figures", async (world) => {
  await stageColony(world, "W7N3", { level: 4, storage: 20_000 });
  const harvests = tallyHarvests(world);
  const points = world.bot.controlPoints;
  await stayHome(world);
  await world.run(400);
  await nextStats(world);
  for (const { _id } of world.sources()) {
    const figure = (key: string) => stat(world, `${ROOM}.sources.${_id}.${key}`);
    assert.ok(figure("harvested") > 1000 && figure("attempts") > 100);
    assert.equal(figure("harvested"), harvests.get(_id));
    assert.ok(Math.abs(figure("expected") - 4050) < 150, `${figure("expected")} expected of 10 a tick`);
    assert.equal(figure("missed"), figure("expected") - figure("harvested"));
  }
  const total = (cause: string) => stat(world, `${ROOM}.ledger.energy.total.${cause}`);
  assert.equal(
    total("sources"),
    [...harvests.values()].reduce((sum, amount) => sum + amount),
  );
  assert.equal(-total("upgrade"), world.bot.controlPoints - points);
  assert.equal(stat(world, `${ROOM}.economy.income`), 20);
  assert.match(await ask(world, "ledger()"), /cause +a tick +total\nsources +\+\d+\.\d\d +\+\d+\n[^]*spawn +-/);
  assert.match(await ask(world, "economy()"), /reserve +\d+ of 15000[^]*minimum 5000[^]*income +20\.0/);

  world.patch(world.bot.owned("storage"), { store: { energy: 1000 } });
  await nextStats(world);
  assert.equal(stat(world, `${ROOM}.economy.emergency`), 1);
  assert.match(await ask(world, "economy()"), /Emergency mode: .* until the Storage holds 7000/);
});

/** Spawns take an order only in a tick that the scenario opens. */
const GATED_SPAWNS = `const { spawnCreep } = StructureSpawn.prototype;
  StructureSpawn.prototype.spawnCreep = function (...args) {
    return Game.time === globalThis.openAt ? spawnCreep.apply(this, args) : ERR_BUSY;
  };`;

scenario("the stats show the body that is spawned next", { prelude: GATED_SPAWNS }, async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4 });
  // The first body is bought with what is on hand, and the others in full.
  world.patch(world.bot.owned("extension"), { store: { energy: 0 } });
  for (let count = 1; count <= 4; count++) {
    await world.until(() => !world.get(spawn)?.spawning, 150);
    await world.run(10);
    await nextStats(world);
    const promised = statAt(world, `${ROOM}.population.next`);
    world.bot.evaluate(`globalThis.openAt = ${world.time}`);
    await world.run();
    const creep = world.bot.owned("creep").find(({ spawning }) => spawning)!;
    const body: Record<string, number> = { cost: 0 };
    for (const { type } of creep.body as { type: string }[]) {
      body[type] = (body[type] ?? 0) + 1;
      body.cost += C.BODYPART_COST[type];
    }
    assert.deepEqual({ [String(creep.name).split("-")[0]]: body }, promised);
    world.fillEnergy();
  }
});

scenario("each source says whether it is full or starved, in the view and on its gauge", async (world) => {
  await stageColony(world, "W7N3", { level: 5 });
  const [first, second] = world.sources();
  const beside = (type: string) => world.objects({ room: "W7N3", type }).filter((it) => range(it, first) <= 2);
  world.patch(beside("container"), { store: { energy: 2000 } });
  world.remove(beside("link"));
  await world.run(2);
  await ask(world, 'set("visuals.buffers", true)');
  const view = await ask(world, "hauling()");
  assert.match(view, new RegExp(`W7N3:${first.x},${first.y} .* full: 2000 wait`));
  assert.match(view, new RegExp(`W7N3:${second.x},${second.y} .* starved: it has no harvester`));
  const texts = world.bot.visuals("W7N3").flatMap(({ text }) => text ?? []);
  for (const text of ["full", "starved", "2000", "50000"]) assert.ok(texts.includes(text), text);

  await world.until(() => statAt(world, `${ROOM}.hauling.starved`) === 0, 400);
  world.patch(second, { energy: 0, nextRegenerationTime: world.time + 90 });
  assert.match(await ask(world, "hauling()"), /starved: the source is empty for 90 more ticks/);
});

scenario("links show their class and where they send", async (world) => {
  await stageColony(world, "W7N3", { level: 7 });
  await nextStats(world);
  const links = await ask(world, "links()");
  const hub = /W7N3:(\S+) +storage/.exec(links)?.[1];
  assert.match(links, new RegExp(`source +0 +0 +${hub}\\b`));
  const counts = ["source", "storage", "controller"].map((name) => stat(world, `${ROOM}.links.${name}.count`));
  assert.deepEqual(counts, [2, 1, 1]);
});
