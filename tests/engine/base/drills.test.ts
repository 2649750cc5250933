import assert from "node:assert/strict";
import { assertAllStand, buildAll, COUNTED, lacking, planned, sites, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask, holdBucket } from "../../support/operator.ts";
import { range, scenario, type RoomObject, type World } from "../../support/scenario.ts";

/** Uses up the account's site quota, with roads far from the base. */
function fillQuota(world: World): RoomObject[] {
  const tiles = world.freeTiles({ x: 5, y: 25 }).slice(0, 100 - sites(world).length);
  return tiles.map((tile) => world.addSite("road", tile));
}

scenario("dozens of sites at RCL2 with two creeps alive: income comes first", async (world) => {
  const spawn = world.found("W7N3", { at: { x: 33, y: 11 }, level: 2 });
  const roads = world
    .freeTiles({ x: 10, y: 28 })
    .slice(0, 40)
    .map((tile) => world.addSite("road", tile));
  for (const tile of world.freeTiles(spawn).slice(0, 2)) world.addCreep("work, carry, move", tile);
  await planned(world);
  await world.run(10);
  assert.equal(sites(world).length, roads.length + 1);
  assert.match(await ask(world, 'why("build")'), /income comes first/);

  await world.until(() => standing(world, "extension").length > 0, 1200);
  assert.ok(world.bot.creeps().length >= 6, "the workforce grew first");
  assertAllStand(world, roads);
});

scenario("the only spawn is placed again with the quota full, in the emergency posture", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4 });
  await world.run(400);
  const roads = fillQuota(world);
  holdBucket(world, () => 1000);
  await world.run(5);
  world.remove(spawn);
  await world.until(() => sites(world, "spawn").length > 0, 15);
  assert.equal(roads.filter((road) => !world.get(road)).length, 1);

  world.patch(sites(world, "spawn"), { progress: 14_000 });
  await world.until(() => standing(world, "spawn").length > 0, 600);
  assert.equal(range(standing(world, "spawn")[0], spawn), 0);
});

for (const type of ["link", "container", "storage"]) {
  scenario(`each ${type} is destroyed with the quota full: the colony goes on, then rebuilds`, async (world) => {
    await stageColony(world, "W7N3", { level: 6 });
    // With remotes, a border link would take the place of one that is lost.
    await ask(world, 'set("remotes.rooms", 0)');
    await world.run(300);
    world.finishSites();
    const [lost, roads] = [standing(world, type), fillQuota(world)];
    // So that builders cannot free the quota themselves.
    world.patch(roads, { progressTotal: 1_000_000 });
    world.remove(lost);
    const upgraded = world.bot.controlPoints;
    await world.run(300);
    assert.match(await ask(world, 'why("build")'), /all 100 of the account's sites are in use/);
    assert.ok(world.bot.controlPoints > upgraded, "energy still reaches the controller");

    world.remove(roads);
    await buildAll(world, 400);
    const tiles = (structures: RoomObject[]) => structures.map(({ x, y }) => `${x},${y}`).toSorted();
    assert.deepEqual(tiles(standing(world, type)), tiles(lost));
  });
}

scenario("an RCL6 base that another bot laid out is adopted, and nothing is demolished", async (world) => {
  const spawn = world.found("W8N3", { at: { x: 26, y: 28 }, level: 6, safeMode: false });
  world.addStructures("storage", 1, spawn, { store: { energy: 80_000 } });
  const counts = { terminal: 1, tower: 2, link: 1, lab: 3, extension: 40 };
  for (const [type, count] of Object.entries(counts)) world.addStructures(type, count, spawn);
  for (const source of world.sources()) world.addStructure("container", world.freeTiles(source)[0]);
  for (const tile of world.freeTiles(spawn).slice(0, 60)) world.addStructure("road", tile);
  for (let x = 15; x < 25; x++) world.addStructure("constructedWall", { x, y: 15 }, { hits: 200_000 });
  world.fillEnergy();
  const old = world.objects({ room: "W8N3", hits: { $gt: 0 } });

  await planned(world);
  assert.match(await ask(world, "plan()"), /anchor storage, adopted as it stood/);
  await buildAll(world, 1200);
  await world.until(() => world.bot.controlPoints > 1000, 1000);
  world.setLevel(8);
  await buildAll(world, 1500);
  assert.deepEqual(lacking(world), []);
  assertAllStand(world, old);
});

scenario("a former owner's spawn, extensions, Storage and walls are emptied and cleared", async (world) => {
  const rival = world.addPlayer("Rival");
  const spawn = world.found("W8N3", { level: 4 });
  const theirs = (store: object) => ({ user: rival.id, store });
  const [storage] = world.addStructures("storage", 1, spawn, theirs({ energy: 3000 }));
  world.addStructures("extension", 20, spawn, theirs({ energy: 50 }));
  world.addStructures("spawn", 1, spawn, theirs({ energy: 0 }));
  const controller = world.controller();
  const ring = world.freeTiles(controller).filter((tile) => range(tile, controller) === 4);
  for (const tile of ring) world.addStructure("constructedWall", tile, { hits: 1_000_000 });
  const wall = world.addStructure("constructedWall", { x: 10, y: 20 }, { hits: 1000 });

  await ask(world, "takeOver()");
  let left = 3000;
  world.onTick(() => (left = world.get(storage)?.store?.energy ?? left));
  await buildAll(world, 2000);
  assert.equal(left, 0, "their Storage was emptied before it went");
  assert.deepEqual(lacking(world), []);
  assert.deepEqual(
    world.objects({ user: rival.id, type: { $in: COUNTED } }).map(({ type }) => type),
    [],
  );
  await world.until(() => world.bot.controlPoints > 100, 1200);
  assert.equal(world.get(wall)?.hits, 1000, "a wall that is in nobody's way is neither cleared nor kept up");
});

scenario("a former owner's spawn makes way for the first spawn of a new colony", async (world) => {
  const rival = world.addPlayer("Rival");
  world.found("W7N3");
  world.claim("W8N3");
  const theirs = world.addStructure("spawn", { room: "W8N3", x: 10, y: 20 }, { user: rival.id });
  await world.until(() => sites(world, "spawn").length > 0, 120);
  assert.equal(world.get(theirs), undefined);
});
