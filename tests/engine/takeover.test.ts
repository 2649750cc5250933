// The first start on an account that another bot has built up.
import assert from "node:assert/strict";
import { planned } from "../support/base.ts";
import { stageColony } from "../support/colony.ts";
import { enlist, stayHome } from "../support/crew.ts";
import { addHistory, addOrder, stageSurplus, transactions } from "../support/industry.ts";
import { ask, nextStats } from "../support/operator.ts";
import { scenario, type World } from "../support/scenario.ts";

const WAIT = /until tick 30001 it claims no room, sells nothing and clears no structure.*debug\.takeOver\(\)/;
const told = (world: World) => world.bot.logs.filter(({ text }) => WAIT.test(text)).length;

scenario("a fresh spawn has no hold, and is mailed nothing", async (world) => {
  world.found("W7N3");
  world.patch(world.controller(), { downgradeTime: null });
  await world.run(25);
  assert.doesNotMatch(await ask(world, "status()"), /taken over/);
  assert.deepEqual(world.bot.notifications, []);
  assert.match(await ask(world, "takeOver()"), /^Nothing waits/);
});

scenario("an established empire is told of the hold once, and clears nothing until told to", async (world) => {
  const spawn = world.found("W8N3", { level: 4 });
  const [theirs] = world.addStructures("storage", 1, spawn, { user: world.addPlayer("Rival").id });
  await world.run(60);
  world.bot.globalReset();
  await world.run(60);
  assert.ok(world.get(theirs));
  assert.equal(told(world), 1);
  assert.match(await ask(world, "status()"), WAIT);
  assert.match(await ask(world, 'why("build")'), WAIT);
  assert.match(await ask(world, "takeOver()"), /^The wait is over/);
  await world.until(() => !world.get(theirs), 30);
  assert.doesNotMatch(await ask(world, "status()"), /taken over/);
});

scenario("it sells and claims nothing until told to", { gcl: 2 }, async (world) => {
  await stageSurplus(world, "W7N3", { L: 15_000 });
  addHistory(world, { L: 20 });
  addOrder(world, "buy", "L", 20);
  await stayHome(world);
  await world.run(250);
  assert.deepEqual(transactions(world), []);
  assert.match(await ask(world, 'why("industry")'), WAIT);
  assert.match(await ask(world, 'why("expand")'), WAIT);
  await ask(world, "takeOver()");
  await world.until(() => transactions(world).length > 0, 400);
  assert.doesNotMatch(await ask(world, 'why("expand")'), WAIT);
});

scenario("the hold ends by itself after 30,000 ticks", async (world) => {
  world.found("W8N3", { level: 4 });
  await world.run(2);
  world.database.env.gameTime = 30_000;
  world.patch(world.controller(), { downgradeTime: 60_000 });
  assert.match(await ask(world, "status()"), WAIT);
  assert.doesNotMatch(await ask(world, "status()"), /taken over/);
});

scenario("the old bot's useless creeps are recycled, and the player's own is not", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4 });
  const tiles = world.freeTiles(spawn).slice(40);
  const old = ["move", "claim, move", "2 heal, 2 move"].map((body, at) =>
    world.addCreep(body, tiles[at], { name: `old${at}` }),
  );
  const worker = world.addCreep("work, carry, move", tiles[3], { name: "oldWorker" });
  await world.run(2);
  const byHand = world.addCreep("move", tiles[9], { name: "mine" });
  world.bot.globalReset();
  let refund = 0;
  world.onTick(() =>
    world.objects({ type: "tombstone" }).forEach(({ store }) => (refund = Math.max(refund, store?.energy ?? 0))),
  );
  await world.until(() => old.every((creep) => !world.get(creep)), 60);
  assert.ok(refund > 300, "a creep that dies in any other way leaves a fifth of its price");
  await world.run(30);
  assert.ok(world.get(worker) && world.get(byHand));
});

scenario("the dead leave Memory.creeps, and the player's keys stay in Memory.stats", async (world) => {
  const spawn = world.found("W7N3");
  const bob = world.addCreep("work, carry, move", world.freeTiles(spawn)[3], { name: "Bob" });
  const stats = { mine: { a: 1 }, cpu: { getUsed: 7, bucket: -1 }, rooms: { W7N3: { note: "hi" }, W1N1: { cpu: 2 } } };
  world.bot.rawMemory = JSON.stringify({ creeps: { Bob: { role: "miner" }, Dead: {} }, stats });
  await world.run(25);
  assert.deepEqual(world.bot.memory.creeps, { Bob: { role: "miner" } });
  await world.bot.console("Memory.stats.later = 3");
  world.remove(bob);
  await world.run(50);
  world.bot.globalReset();
  await world.run(50);
  await nextStats(world);
  const { mine, later, cpu, rooms } = world.bot.stats as any;
  assert.deepEqual([mine, later, cpu.getUsed, rooms.W7N3.note], [{ a: 1 }, 3, 7, "hi"]);
  assert.deepEqual([cpu.bucket > 0, rooms.W7N3.controllerLevel, Object.keys(rooms)], [true, 1, ["W7N3"]]);
  assert.deepEqual(world.bot.memory.creeps, {});
});

scenario("inherited ramparts and walls are kept at their level", async (world) => {
  const { spawn, plan } = await stageColony(world, "W7N3", { level: 7, rampartHits: 5_000_000, storage: 200_000 });
  const [{ x, y }] = plan.perimeter;
  world.remove(world.objects({ room: "W7N3", x, y }));
  const wall = world.addStructure("constructedWall", { x, y }, { hits: 4_000_000 });
  await stayHome(world);
  await planned(world);
  await world.run(30);
  world.bot.globalReset();
  const [rampart] = world.objects({ room: "W7N3", type: "rampart", x: spawn.x, y: spawn.y });
  world.patch(rampart, { hits: 4_980_000 });
  world.patch(wall, { hits: 3_980_000 });
  enlist(world, "repairer", "10 work, 10 carry, 20 move", world.freeTiles(spawn)[0]);
  await world.until(() => world.get(rampart)!.hits! >= 4_999_000 && world.get(wall)!.hits! >= 4_000_000, 400);
  await ask(world, 'set("maintenance.keepInherited", false)');
  world.patch(rampart, { hits: 4_000_000 });
  await world.run(30);
  assert.doesNotMatch(await ask(world, "repairs()"), /^rampart/m);
});
