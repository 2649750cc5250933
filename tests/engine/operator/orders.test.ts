// The operator's orders to single creeps and structures, and the zones that creeps keep without them.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { C, type Place, range, type RoomObject, scenario, type World } from "../../support/scenario.ts";

const energyOf = (world: World, object: RoomObject) => (world.get(object)!.store as { energy?: number }).energy ?? 0;

function hire(world: World, name: string, body: string, near: Place, energy = 0): RoomObject {
  return world.addCreep(body, world.freeTiles(near)[2], { name, store: { energy } });
}

/** Keeps the spawns from adding creeps, so that a scenario sees only those that it staged. */
function closeSpawns(world: World): void {
  world.bot.configure({ prelude: "StructureSpawn.prototype.spawnCreep = () => ERR_BUSY;" });
}

/** The targets of one creep's deeds of one kind, from now on. */
function watch(world: World, creep: RoomObject, kind: unknown): Set<string> {
  const targets = new Set<string>();
  world.onTick(() => {
    for (const { event, objectId, data } of world.events()) {
      if (event === kind && objectId === creep._id) targets.add((data as { targetId: string }).targetId);
    }
  });
  return targets;
}

scenario("an idle builder helps a neighbour, and a pinned one stays", { gcl: 2 }, async (world) => {
  const home = world.found("W7N3", { level: 1 });
  const neighbour = world.found("W8N3", { level: 2, spawnName: "Spawn2" });
  closeSpawns(world);
  const [free, pinned] = [1, 2].map((n) => hire(world, `builder-W7N3-${n}`, "work, carry, 4 move", home, 50));
  await world.run(2);
  await ask(world, 'set("authority.construction", "manual")');
  world.remove(world.objects({ type: "constructionSite" }));
  assert.match(await ask(world, 'pin("builder-W7N3-2", "W7N3")'), /works for W7N3 only/);
  world.addSite("extension", world.freeTiles(neighbour)[9]);
  world.bot.globalReset();
  const eachTick = () => assert.equal(world.get(pinned)?.room, "W7N3");
  await world.until(() => world.get(free)?.room === "W8N3", { limit: 300, eachTick });
  assert.match(await ask(world, 'creep("builder-W7N3-1")'), /builder of W7N3\n[^]*helps +W8N3/);

  await ask(world, 'pin("builder-W7N3-2", "W8N3")');
  await world.until(() => world.get(pinned)?.room === "W8N3", 300);
  assert.match(await ask(world, "creep(Game.creeps['builder-W7N3-2'])"), /builder of W8N3, pinned there/);
  world.patch(world.controller("W8N3"), { user: null, level: 0 });
  await world.run(2);
  assert.match(await ask(world, 'creep("builder-W7N3-2")'), /builder of W7N3\n/, "a pin on a lost colony is ignored");
});

scenario("a locked hauler, builder and harvester serve only their targets", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 5, filled: false });
  closeSpawns(world);
  const [tower] = world.bot.owned("tower");
  const far = world.sources().toSorted((a, b) => range(b, spawn) - range(a, spawn))[0];
  const site = world.addSite("road", world.freeTiles(spawn)[30], { progress: 200 });
  world.addSite("extension", world.freeTiles(spawn)[40]);
  await world.run(2);
  const hauler = hire(world, "hauler-W7N3-1", "8 carry, 8 move", spawn);
  const builder = hire(world, "builder-W7N3-2", "2 work, 4 carry, 6 move", spawn);
  const harvester = hire(world, "harvester-W7N3-3", "5 work, 5 move", spawn);
  assert.match(
    await ask(world, `lock("hauler-W7N3-1", "${tower._id}")`),
    /serves only W7N3:[^]*no hauler that is free/,
  );
  await ask(world, `lock("builder-W7N3-2", Game.getObjectById("${site._id}"))`);
  await ask(world, `lock("harvester-W7N3-3", "W7N3:${far.x},${far.y}")`);
  const [fed, built] = [watch(world, hauler, C.EVENT_TRANSFER), watch(world, builder, C.EVENT_BUILD)];
  const [upgraded, mined] = [
    watch(world, builder, C.EVENT_UPGRADE_CONTROLLER),
    watch(world, harvester, C.EVENT_HARVEST),
  ];
  world.bot.globalReset();
  await world.run(150);
  assert.deepEqual([[...fed], [...built], [...upgraded], [...mined]], [[tower._id], [site._id], [], [far._id]]);
  assert.ok(energyOf(world, tower) >= 800 && !world.get(site));

  assert.match(await ask(world, `lock("harvester-W7N3-3", "${tower._id}")`), /^Refused: a harvester serves a source/);
  assert.match(await ask(world, 'lock("hauler-W7N3-1", "W1N1:5,5")'), /^Refused: W1N1:5,5 lies outside/);
  assert.match(await ask(world, 'lock("nobody", "off")'), /^Refused: creep must be a creep that debug.creeps/);
  await ask(world, 'lock("hauler-W7N3-1", "off")');
  await world.until(() => fed.size > 3, 60);
});

scenario("haul now is served before empty spawns, and ends by itself", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 6, filled: false });
  closeSpawns(world);
  const [[lab], [storage]] = [world.bot.owned("lab"), world.bot.owned("storage")];
  await world.run(2);
  assert.match(await ask(world, `haulNow("${storage._id}")`), /^Refused: the Storage/);
  assert.match(await ask(world, `haulNow("${world.sources()[0]._id}")`), /^Refused: nothing of ours at/);
  assert.match(await ask(world, `haulNow("${lab._id}")`), /The lab at \S+ is served first/);
  const fed = watch(world, hire(world, "hauler-W7N3-1", "20 carry, 10 move", spawn), C.EVENT_TRANSFER);
  world.bot.globalReset();
  await world.until(() => energyOf(world, lab) === C.LAB_ENERGY_CAPACITY, 150);
  assert.deepEqual([...fed], [lab._id]);
  await world.until(() => fed.size > 3, 60);
  await world.until(async () => !/is served first/.test(await ask(world, "hauling()")), 30);
});
