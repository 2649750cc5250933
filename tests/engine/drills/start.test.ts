// Drills R1, R2, R6 and R7: starts, resets, and a world that holds what the bot does not know.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, nextStats, stat, statAt } from "../../support/operator.ts";
import { runningColony, watchWork } from "../../support/running.ts";
import { C, scenario, World } from "../../support/scenario.ts";

const checkpoint = await runningColony();

for (const [room, spawnName, at] of [
  ["W7N3", "Spawn1", undefined],
  ["W7N3", '<b>"Zuhause" 🏠', { x: 2, y: 43 }],
  ["W6N1", "__proto__ 1", undefined],
] as const) {
  scenario(`R1: ${spawnName} in ${room} spawns within 100 ticks of an empty bucket`, { bucket: 0 }, async (world) => {
    world.found(room, { spawnName, at });
    await world.until(() => world.bot.creeps().length > 0, 100);
    assert.deepEqual([world.bot.overruns, stat(world, "faults.total")], [[], 0]);
  });
}

/** Control points and what went into buildings, since the economy may favour either. */
async function progressIn(ticks: number, resetEvery: number): Promise<number> {
  const world = await World.create({ checkpoint });
  world.setLevel(4);
  const start = world.bot.controlPoints;
  let built = 0;
  await world.run(ticks, () => {
    for (const { event, data } of world.events()) if (event === C.EVENT_BUILD) built += Number(data?.amount);
    if (world.time % resetEvery === 0) world.bot.globalReset();
  });
  await world.close();
  assert.deepEqual([world.bot.errors, stat(world, "faults.total")], [[], 0]);
  return world.bot.controlPoints - start + built;
}

test("R2: a global reset every 20 ticks keeps 90% of the progress", async (context) => {
  const [calm, disturbed] = [await progressIn(1000, Infinity), await progressIn(1000, 20)];
  context.diagnostic(`${disturbed} of ${calm}`);
  assert.ok(calm > 5000 && disturbed >= 0.9 * calm, `${disturbed} of ${calm}`);
});

scenario("the tick after a global reset harvests and shoots as any other", { checkpoint }, async (world) => {
  const happened = (kind: number) => world.events().some(({ event }) => event === kind);
  await world.until(() => happened(C.EVENT_HARVEST), 100);
  // Far from the sources, where a harvester would flee from it.
  const [tile] = world.freeTiles(world.controller());
  world.addCreep("20 tough, attack, move", tile, { user: world.addPlayer("Foe").id });
  world.bot.globalReset();
  await world.run();
  assert.deepEqual([happened(C.EVENT_HARVEST), happened(C.EVENT_ATTACK)], [true, true]);
});

scenario("the second tick after a global reset has the scouts' frontier", { checkpoint }, async (world) => {
  await world.run();
  assert.match(await ask(world, "scouting()"), /of the [1-9]\d* rooms around it/);
});

scenario("stats keep their turn through global resets", { checkpoint }, async (world) => {
  await nextStats(world);
  const written = new Set<number>();
  await world.run(39, () => {
    written.add(stat(world, "time"));
    if (world.time % 3 === 0) world.bot.globalReset();
  });
  const [first] = written;
  assert.deepEqual([...written], [first, first + 10, first + 20, first + 30]);
});

scenario("a first start writes stats at once", async (world) => {
  world.found("W7N3");
  await world.run();
  assert.equal(stat(world, "time"), world.time - 1);
});

for (const isReset of [false, true]) {
  scenario(
    `R6: a respawn ${isReset ? "with" : "without"} a global reset drops the lost room and keeps settings`,
    { checkpoint },
    async (world) => {
      await ask(world, 'set("governor.pixels", true)');
      world.abandon();
      await world.run(30);
      if (isReset) world.bot.globalReset();
      world.found("W6N1");
      const work = watchWork(world);
      await world.run(120);
      assert.ok(work.spawned > 1 && work.harvested > 0);
      assert.deepEqual(Object.keys(statAt(world, "rooms") as object), ["W6N1"]);
      // The lost room may be scouted and weighed as a remote like any other, but no owner keeps state under its name.
      const { qm_intel: _dossiers, ...state } = world.bot.memory;
      assert.deepEqual(
        Object.keys(state).filter((key) => /"W7N3":|"home":"W7N3"/.test(JSON.stringify(state[key]))),
        [],
      );
      assert.match(await ask(world, 'get("governor.pixels")'), /true/);
      assert.equal(stat(world, "faults.total"), 0);
    },
  );
}

/** What a season or a mod adds to the constants. */
const MODDED = `RESOURCES_ALL.push("T"); STRUCTURE_REACTOR = "reactor";
  const real = Object.getOwnPropertyDescriptor(Structure.prototype, "structureType").get;
  Object.defineProperty(StructureObserver.prototype, "structureType", { get() { return real.call(this) && "reactor"; } });`;

scenario(
  "R7: unknown structures and resources, a wall of 0 hits and an unseen site",
  { checkpoint, prelude: MODDED },
  async (world) => {
    // The first upgrader is too small to tell anything by.
    await world.until(() => world.bot.controlPoints > 500, { limit: 600, eachTick: () => world.fillEnergy() });
    const tiles = world.freeTiles(world.bot.owned("spawn")[0]).slice(40);
    world.addStructure("observer", tiles[0]);
    world.add("constructionSite", tiles[1], {
      user: world.bot.id,
      structureType: "reactor",
      progress: 0,
      progressTotal: 500,
    });
    world.add("constructedWall", tiles[2]);
    world.addStructure("constructedWall", tiles[3], { hits: 0, hitsMax: 0 });
    world.addDrop(900, tiles[4], "T");
    world.patch(world.bot.owned("spawn"), { store: { energy: 300 } });
    for (const container of world.objects({ type: "container" }))
      world.patch(container, { store: { energy: Math.min(container.store?.energy ?? 0, 1800), T: 200 } });
    for (const creep of world.bot.creeps().filter(({ storeCapacity }) => storeCapacity))
      world.patch(creep, { store: { T: 10 } });
    world.patch(world.objects({ room: "W7N3", type: "mineral" }), { mineralType: "T" });
    world.addSite("road", world.freeTiles(world.controller("W1N1"))[5]);
    const [work, points] = [watchWork(world), world.bot.controlPoints];
    await world.run(200);
    assert.equal(
      world.bot.evaluate('Game.rooms.W7N3.find(FIND_STRUCTURES).some((s) => s.structureType === "reactor")'),
      true,
    );
    for (const view of ["status()", "plan()", "sites()", "repairs()", "snapshot()"])
      assert.doesNotMatch(await ask(world, view), /failed/);
    await nextStats(world);
    assert.equal(stat(world, "faults.total"), 0, world.bot.log);
    assert.ok(
      work.harvested > 1500 && world.bot.controlPoints > points + 200,
      JSON.stringify(work) + (world.bot.controlPoints - points),
    );
  },
);

scenario("R7: the room sim works", async (world) => {
  world.addRoom("sim", { controller: { x: 22, y: 15 }, sources: [{ x: 30, y: 20 }] });
  world.found("sim", { at: { x: 25, y: 20 } });
  await world.until(() => world.bot.controlPoints > 0, 600);
  assert.deepEqual([stat(world, "rooms.sim.controllerLevel"), stat(world, "faults.total")], [1, 0]);
});

const NO_STATUS = `beforeLoop(() => (Game.map.getRoomStatus = () => { throw new Error("No runtime status data"); }));`;

scenario(
  "a new private server, which has no room status yet, is scouted",
  { checkpoint, prelude: NO_STATUS },
  async (world) => {
    await world.run(30);
    assert.match(await ask(world, "scouting()"), /of the [1-9]\d* rooms around it/);
  },
);
