// Drills C1 to C6: a colony's first needs, in trouble and on bad ground.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew, enlist, held, stayHome, watchCrossings, watchHarvest } from "../../support/crew.ts";
import { ask, stat } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const ROOM = "W7N3";

/** Replaces the room with one of our own drawing. It has an exit along its whole north side. */
function draw(world: World, ground: (x: number, y: number) => string, sources: number[][], [x, y]: number[]): void {
  const natural = [...sources, [x, y]].map(String);
  const isWall = (x: number, y: number) => x === 0 || x === 49 || y === 49 || natural.includes(`${x},${y}`);
  const terrain = Array.from({ length: 50 }, (_, y) =>
    Array.from({ length: 50 }, (_, x) => (isWall(x, y) ? "#" : y === 0 ? "." : ground(x, y))).join(""),
  );
  world.addRoom(ROOM, { terrain, controller: { x, y }, sources: sources.map(([x, y]) => ({ x, y })) });
}

for (const level of [2, 4, 7]) {
  scenario(`C1: at RCL${level} a colony with no creeps and no energy rebuilds from 300`, async (world) => {
    const { spawn } = await stageColony(world, ROOM, { level, storage: 0 });
    await stayHome(world);
    await world.until(() => crew(world, "hauler").length > 0 && crew(world, "harvester").length > 0, 200);
    world.remove(world.bot.owned("creep"));
    world.remove(world.objects({ type: "energy" }));
    for (const type of ["spawn", "extension", "container", "storage", "link"])
      world.patch(world.objects({ type, room: ROOM }), {
        store: { energy: 0 },
        ...(type === "spawn" && { spawning: null }),
      });
    world.patch(spawn, { store: { energy: 300 } });
    await world.run(700);
    const harvest = watchHarvest(world);
    await world.run(300);
    assert.ok(harvest.energy > 0.8 * 20 * 300, `${harvest.energy} harvested\n${world.describe()}`);
    assert.ok(crew(world, "upgrader").length > 0);
  });
}

scenario("C2: a job that cannot finish lapses, and the spawn is filled", async (world) => {
  const spawn = world.found(ROOM, { level: 3, at: { x: 33, y: 11 } });
  const tower = world.addStructure("tower", { x: 25, y: 9 });
  // Another player's creeps wall the tower in, which no path knows of.
  const rival = world.addPlayer("Rival", { code: "" });
  for (const dx of [-1, 0, 1])
    for (const dy of [-1, 0, 1]) if (dx || dy) world.addCreep("move", { x: 25 + dx, y: 9 + dy }, { user: rival.id });
  const hauler = enlist(world, "hauler", "10 carry, 10 move", { x: 28, y: 9 }, { store: { energy: 500 } });
  await world.until(() => held(world.get(hauler)) < 500, 90);
  assert.equal(held(world.get(tower)), 0);
  assert.ok(held(world.get(spawn)) > 250);
});

scenario("C2: a hauler whose target fills on the way turns to the next", async (world) => {
  const spawn = world.found(ROOM, { level: 2, at: { x: 33, y: 11 } });
  const extension = world.addStructure("extension", { x: 20, y: 9 });
  const hauler = enlist(world, "hauler", "2 carry, 2 move", { x: 14, y: 9 }, { store: { energy: 100 } });
  await world.run(2);
  world.patch(extension, { store: { energy: 50 } });
  await world.until(() => held(world.get(hauler)) === 0, 40);
  assert.ok(Math.abs(world.get(hauler)!.x - spawn.x) <= 2);
});

scenario("C3: idle creeps round the spawn let a newborn out, and one on a site lets it be built", async (world) => {
  const spawn = world.found(ROOM, { level: 2, at: { x: 33, y: 11 } });
  await stayHome(world);
  for (const dx of [-1, 0, 1])
    for (const dy of [-1, 0, 1]) if (dx || dy) enlist(world, "scout", "move", { x: spawn.x + dx, y: spawn.y + dy });
  const site = world.addSite("extension", { x: 28, y: 9 }, { progress: 2900 });
  enlist(world, "scout", "move", site);
  enlist(world, "builder", "2 work, 2 carry, 2 move", { x: 26, y: 9 }, { store: { energy: 100 } });
  await world.until(() => crew(world, "harvester").some(({ spawning }) => !spawning), 12);
  await world.until(() => world.bot.owned("extension").length === 1, 25);
});

scenario("C4: haulers pass each other in a corridor one tile wide, and none rocks", async (world) => {
  draw(world, (x, y) => (x >= 20 && x <= 30 && y !== 20 && y !== 30 ? "#" : "."), [[36, 25]], [10, 20]);
  world.found(ROOM, { at: { x: 14, y: 25 } });
  await stayHome(world);
  const trails = new Map<string, string[]>();
  let [rocking, swaps] = [0, 0];
  await world.run(900, () => {
    for (const { _id, x, y } of crew(world, "hauler")) {
      const trail = [`${x},${y}`, ...(trails.get(_id) ?? [])].slice(0, 4);
      trails.set(_id, trail);
      if (x > 20 && x < 30 && trail[0] !== trail[1] && trail[0] === trail[2] && trail[1] === trail[3]) rocking++;
    }
    const inside = [...trails.values()].filter(([at]) => Math.abs(parseInt(at) - 25) < 5);
    swaps += inside.filter((a) => inside.some((b) => a !== b && a[0] === b[1] && a[1] === b[0])).length;
  });
  assert.ok(swaps > 10 && rocking === 0, `${swaps} swaps, ${rocking} ticks of rocking`);
  assert.ok(world.bot.controlPoints >= 200);
});

scenario("C5: with a source, a site and the controller at an exit, nobody leaves the room", async (world) => {
  draw(world, () => ".", [[20, 1]], [30, 1]);
  world.found(ROOM, { at: { x: 25, y: 6 } });
  world.connect(ROOM, "W7N4");
  world.addSite("road", { x: 25, y: 1 });
  await stayHome(world);
  await ask(world, 'set("authority.construction", "manual")');
  const crossings = watchCrossings(world);
  await world.run(700);
  assert.deepEqual([[...crossings], stat(world, "faults.total")], [[], 0]);
  assert.deepEqual([world.controller().level, world.objects({ type: "road", room: ROOM }).length], [2, 1]);
});

const GROUNDS: Record<string, (x: number, y: number) => string> = {
  "a lone source with one free tile": (x, y) =>
    Math.abs(x - 35) <= 2 && Math.abs(y - 25) <= 2 && !(y === 25 && x < 35) ? "#" : ".",
  "a room of swamp": (x, y) => ((x * 7 + y * 13) % 10 === 0 ? "." : "~"),
};

for (const [name, ground] of Object.entries(GROUNDS)) {
  scenario(`C6: ${name} still grows`, async (world, context) => {
    draw(world, ground, [[35, 25]], [18, 22]);
    world.found(ROOM, { at: { x: 25, y: 25 } });
    await stayHome(world);
    await world.until(() => world.bot.owned("extension").length > 0, 3000);
    context.diagnostic(`the first extension at tick ${world.time}`);
  });
}
