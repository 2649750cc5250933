// The harness itself, played by a few lines of JavaScript so that no change to the bot can disturb it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { C, INVADER, range, scenario, World } from "../support/scenario.ts";
import { WORKER_BOT } from "../support/worker-bot.ts";

const IDLE = { code: "module.exports.loop = () => {};" };

/** Work, building, roads, drops, deaths, a fight and a room border, all in one world. */
async function playBusyWorld(options) {
  const world = await World.create({ code: WORKER_BOT, cpu: 100, ...options });
  const spawn = world.found("W7N3", { level: 3, safeMode: false });
  world.addStructures("extension", 6, spawn);
  const tiles = world.freeTiles(spawn);
  for (const tile of tiles.slice(0, 12)) world.addCreep("3 work, 2 carry, 3 move", tile, { store: { energy: 90 } });
  for (const tile of tiles.slice(0, 60)) world.addStructure("road", tile);
  world.addSite("extension", tiles[70], { progress: 2900 });
  world.addStructure("container", tiles[3]);
  world.addDrop(700, tiles[4]);
  world.addCreep("2 tough, 4 move, attack, ranged_attack", tiles[300], { user: INVADER });
  const rival = world.addPlayer("Rival", {
    code: "module.exports.loop = () => { for (const c of Object.values(Game.creeps)) c.move(1 + Math.floor(Math.random() * 8)); };",
  });
  for (const y of [14, 16, 18]) world.addCreep("move", { x: 48, y }, { user: rival.id });
  const events = [];
  await world.run(200, () => events.push(world.events()));
  return { objects: world.objects(), events, memory: world.bot.memory, errors: [...world.bot.errors, ...rival.errors] };
}

test("the shortcuts change nothing in the game, and a seed repeats it", async () => {
  const plain = await playBusyWorld({ shortcuts: false });
  const seen = new Set(plain.events.flat().map(({ event }) => event));
  for (const name of ["ATTACK", "OBJECT_DESTROYED", "BUILD", "HARVEST", "UPGRADE_CONTROLLER", "EXIT"]) {
    assert.ok(seen.has(C[`EVENT_${name}`]), name);
  }
  assert.deepEqual(plain.errors, []);
  assert.deepEqual(await playBusyWorld({}), plain);
  assert.notDeepEqual((await playBusyWorld({ seed: 2 })).objects, plain.objects);
});

scenario("the stock world has 72 free controllers and no sample player", IDLE, (world) => {
  assert.equal(world.rooms.length, 121);
  assert.equal(world.objects({ type: "controller", level: 0 }).length, 72);
  assert.deepEqual(world.objects({ user: { $ne: null } }), []);
});

scenario("founding refuses a bad room or tile in one line and changes nothing", IDLE, (world) => {
  const before = world.save();
  assert.throws(() => world.found("W99N99"), /no room W99N99\. Choose/);
  assert.throws(() => world.found("W5N5"), /W5N5 has no controller/);
  assert.throws(() => world.found("W7N3", { at: { x: 1, y: 1 } }), /1,1 of W7N3 is a wall\. Choose .* such as \d+,\d+/);
  assert.throws(() => world.found("W7N3", { at: { x: 1, y: 20 } }), /touches an exit/);
  assert.throws(() => world.found("W7N3", { at: { x: 0, y: 20 } }), /not inside/);
  assert.deepEqual(world.save(), before);
});

scenario("a staged structure has the fields of one that a creep has built", IDLE, async (world) => {
  const tiles = world.freeTiles(world.found("W7N3", { level: 8 })).filter(({ x, y }) => x % 2 && y % 2);
  const types = Object.keys(C.CONSTRUCTION_COST);
  const sites = types.map((type, i) => {
    const site = world.addSite(type, tiles[i], { name: type === "spawn" ? "Second" : undefined });
    world.patch(site, { progress: site.progressTotal - 1 });
    world.addCreep("work, carry", { x: site.x + 1, y: site.y }, { name: site._id, store: { energy: 50 } });
    return site;
  });
  world.bot.configure({
    code: "module.exports.loop = () => { for (const id in Game.constructionSites) Game.creeps[id].build(Game.constructionSites[id]); };",
  });
  const checkpoint = world.save();
  const read = (from) =>
    sites.map(({ x, y, structureType }) => {
      const [{ _id, spawning: _spawning, ...fields }] = from.objects({ room: "W7N3", x, y, type: structureType });
      return fields;
    });
  await world.run(3);
  const built = read(world);

  const staged = await World.create({ ...IDLE, checkpoint });
  assert.equal(staged.finishSites().length, types.length);
  await staged.run(3);
  assert.deepEqual(read(staged), built);
});

scenario("the console, logs, notifications, visuals and intents are captured", IDLE, async (world) => {
  const creep = world.addCreep("move", world.freeTiles(world.found("W7N3", { spawnName: "Höme" }))[0]);
  const line = `console.log("<b>"), Game.notify("news"), new RoomVisual("W7N3").circle(3, 4),
    Game.creeps.staged1.move(TOP), Object.keys(Game.spawns)`;
  assert.equal(await world.bot.console(line), "Höme");
  assert.deepEqual(world.bot.logs, [{ time: 1, text: "<b>", unsafe: false }]);
  assert.deepEqual(world.bot.notifications, [{ time: 1, text: "news" }]);
  assert.deepEqual(world.bot.visuals("W7N3"), [{ t: "c", x: 3, y: 4 }]);
  assert.equal(world.bot.intents.W7N3[creep._id].move.direction, C.TOP);
  assert.equal(world.bot.costs[0].fees, 0.4);
  assert.equal(world.get(creep).y, creep.y - 1);
});

scenario("Memory outlives a global reset, and globals do not", IDLE, async (world) => {
  world.found("W7N3");
  world.bot.rawMemory = '{"count":1}';
  await world.bot.console("Memory.count++, global.kept = 7, RawMemory.segments[3] = 'text'");
  assert.equal(world.bot.evaluate("kept"), 7);
  world.bot.globalReset();
  world.bot.editMemory((memory) => (memory.count *= 10));
  assert.equal(await world.bot.console("[Memory.count, typeof kept, WORK]"), "20,undefined,work");
  assert.equal(world.bot.segments[3], "text");
});

const THROWING = { code: "exports.loop = () => Game.spawns.Spawn1.destroy();", allowErrors: true };
scenario("a prelude makes a call throw or spin, and the world goes on", THROWING, async (world) => {
  world.found("W7N3");
  world.bot.configure({
    prelude: "StructureSpawn.prototype.destroy = () => { while (Game.time === 2); throw new Error('staged'); };",
  });
  await assert.rejects(world.bot.console("1"), /got no reply: Error: staged/);
  await world.run(2);
  assert.deepEqual(
    world.bot.errors.map(({ text }) => /staged|timed out/.exec(text)[0]),
    ["staged", "timed out", "staged"],
  );
});

scenario(
  "burnt CPU drains the bucket, and a tick over its limit is listed",
  { ...IDLE, bucket: 100 },
  async (world) => {
    world.found("W7N3");
    world.bot.configure({ prelude: "beforeLoop(() => burn(60));" });
    await world.run(3);
    assert.ok(world.bot.bucket <= -20, `bucket ${world.bot.bucket}`);
    assert.equal(world.bot.overruns.at(-1).time, 3);
  },
);

test("time without a core is charged only under the server's own clock", async () => {
  const code = `exports.loop = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    Memory.seen = Game.cpu.getUsed();
  };`;
  for (const strictTimeout of [false, true]) {
    const world = await World.create({ code, strictTimeout, bucket: 5000 });
    world.found("W7N3");
    await world.run(1);
    const figures = [world.bot.costs[0].code, world.bot.memory.seen, 5020 - world.bot.bucket];
    for (const cpu of figures) assert.equal(cpu >= 200, strictTimeout, `${figures}`);
  }
});

scenario("timers and signals get their turn during a run", IDLE, async (world) => {
  world.found("W7N3");
  await world.run(2);
  let fired = false;
  setTimeout(() => (fired = true));
  await world.until(() => fired, 500);
});

scenario("a condition that never holds fails with its text and a picture", IDLE, async (world) => {
  world.found("W7N3");
  assert.equal(await world.until(() => world.time === 4, 10), 3);
  await assert.rejects(
    world.until(() => world.controller().level === 2, 5),
    /Not reached in 5 ticks: .*level === 2\nTick 9[^]*S spawn/,
  );
});

scenario(
  "a checkpoint resumes with its time, Memory, players and points",
  { code: WORKER_BOT, gcl: 3 },
  async (world) => {
    world.addCreep("work, carry, move", world.freeTiles(world.controller("W7N3"))[0], { store: { energy: 50 } });
    world.found("W7N3");
    const rival = world.addPlayer("Rival", { code: "exports.loop = () => (Memory.seen = Game.time);" });
    world.found("W8N3", { user: rival.id });
    await world.run(10);
    assert.equal(world.bot.controlPoints, 10);

    const resumed = await World.create({ code: WORKER_BOT, checkpoint: JSON.parse(JSON.stringify(world.save())) });
    await assert.rejects(world.run(), /closed/);
    assert.equal(await resumed.bot.console("[Game.time, Game.gcl.level, Memory.creeps.staged1.full]"), "11,3,true");
    assert.equal(resumed.bot.controlPoints, 11);
    assert.equal(resumed.player("Rival").memory.seen, 11);
  },
);

scenario("creeps cross into an added room but not into a closed one", { ...IDLE, idDigits: 24 }, async (world) => {
  world.addRoom("E0N0", { controller: { x: 20, y: 20 }, sources: [{ x: 30, y: 30 }] });
  world.addRoom("E0S0");
  world.addRoom("E1N0");
  for (const room of ["W0N0", "E0S0", "E1N0"]) world.connect("E0N0", room);
  world.closeRoom("E1N0");
  world.found("E0N0");
  const goals = { W0N0: { x: 5, y: 25 }, E0S0: { x: 25, y: 44 }, E1N0: { x: 44, y: 25 } };
  const creeps = Object.entries(goals).map(([name, start]) => world.addCreep("move", start, { name }));
  world.bot.configure({
    code: "exports.loop = () => { for (const name in Game.creeps) Game.creeps[name].moveTo(new RoomPosition(25, 25, name)); };",
  });
  await world.run(12);
  assert.deepEqual(
    creeps.map((creep) => world.get(creep).room),
    ["W0N0", "E0S0", "E0N0"],
  );
  assert.equal(
    await world.bot.console("[Game.map.getRoomStatus('E1N0').status, Game.spawns.Spawn1.id.length]"),
    "closed,24",
  );
});

scenario("the room sim can be played", { code: WORKER_BOT }, async (world) => {
  world.addRoom("sim", { controller: { x: 20, y: 20 }, sources: [{ x: 30, y: 30 }] });
  const spawn = world.found("sim");
  assert.ok(range(spawn, { x: 25, y: 25 }) <= 3);
  await world.until(() => world.bot.controlPoints > 0, 100);
});

scenario("an idle neighbour's source is refilled, and the backend's jobs run on demand", IDLE, async (world) => {
  world.found("W7N3");
  const [source] = world.sources("W8N3");
  world.patch(source, { energy: 0, nextRegenerationTime: 50 });
  await world.run(101);
  assert.equal(world.get(source).energy, 1500);

  world.add("invaderCore", { room: "W4N4", x: 25, y: 25 }, { level: 1, user: INVADER });
  world.patch(world.sources(), { invaderHarvested: 1_000_000 });
  await world.cron("genInvaders");
  assert.ok(world.objects({ room: "W7N3", type: "creep", user: INVADER }).length > 0);
});

scenario("a player who respawns elsewhere runs again", IDLE, async (world) => {
  world.found("W7N3");
  await world.run(1);
  world.abandon();
  world.found("W8N3");
  assert.equal(await world.bot.console("Object.keys(Game.rooms)"), "W8N3");
  assert.equal(world.home, "W8N3");
});

scenario("a collection frees a script's garbage, and nothing that it holds", IDLE, async (world) => {
  world.found("W7N3");
  await world.run(2);
  const heapAfter = (code: string) => {
    world.bot.evaluate(`${code}; 0`);
    world.bot.collectGarbage();
    return Number(world.bot.heap?.used_heap_size);
  };
  const holding = heapAfter("globalThis.held = Array.from({ length: 500_000 }, (_, index) => ({ index }))");
  assert.ok(holding - heapAfter("delete globalThis.held") > 10_000_000);
  world.bot.globalReset();
  await world.run();
  assert.equal(world.bot.evaluate("typeof gc"), "undefined");
});
