import assert from "node:assert/strict";
import { test } from "node:test";
import { type Channel, download } from "../../deploy/snapshot/download.ts";
import { readSnapshot, writeSnapshot } from "../../deploy/snapshot/file.ts";
import { restore } from "../../deploy/snapshot/restore.ts";
import { parseSnapshot } from "../../deploy/snapshot/schema.ts";
import { stageColony } from "../support/colony.ts";
import { ask, channelTo, stat } from "../support/operator.ts";
import { Sandbox } from "../support/sandbox.ts";
import { INVADER, type RoomObject, scenario, World } from "../support/scenario.ts";

const ROOM = "W7N3";

/** What the engine's rules read of each object, whatever its id and its owner's. */
function essence(world: World): string[] {
  const keys = `type x y name hits hitsMax store storeCapacity storeCapacityResource body level progress progressTotal
    structureType energy energyCapacity H mineralType mineralAmount density spawning fatigue cooldown isPublic
    ageTime nextDecayTime decayTime downgradeTime nextRegenerationTime landTime safeModeAvailable`.split(/\s+/);
  const isSet = (value: unknown) => value && (typeof value !== "object" || Object.values(value).some(Boolean));
  const tidy = (_key: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([, each]) => isSet(each))
            .toSorted(),
        )
      : value;
  const describe = (object: RoomObject) => ({
    ...Object.fromEntries(keys.map((key) => [key, object[key]])),
    owner: world.database.collection("users").get(object.user ?? "")?.username,
    cooling: Number(object.cooldownTime) >= world.time && object.cooldownTime,
  });
  return world
    .objects({ room: ROOM })
    .map((object) => JSON.stringify(describe(object), tidy))
    .toSorted();
}

function stageClutter(world: World, near: RoomObject): void {
  const tiles = world.freeTiles(near).slice(20);
  const [lab] = world.bot.owned("lab");
  const capacity = { storeCapacity: null, storeCapacityResource: { energy: 2000, UH: 3000 } };
  world.patch(lab, { ...capacity, store: { energy: 500, UH: 900 }, cooldownTime: world.time + 80 });
  world.patch(world.bot.owned("link")[0], { cooldown: 30 });
  world.patch(world.bot.owned("terminal"), { store: { energy: 9000, XGH2O: 70 } });
  world.addCreep("2 work:UO, carry:KH, move", tiles[0], { name: "grüße 🚚", store: { energy: 70 } });
  world.addCreep("40 tough:XGHO2, move", tiles[1], { user: world.addPlayer("Rival").id });
  world.addCreep("40 tough:XGHO2, move", tiles[2], { user: INVADER });
  world.addDrop(400, tiles[3], "H");
  world.addSite("road", tiles[4], { progress: 120 });
  const remains = { user: world.bot.id, store: { energy: 30 }, decayTime: world.time + 200 };
  world.add("tombstone", tiles[5], { ...remains, deathTime: 1, creepId: "1", creepName: "old", creepBody: ["move"] });
  world.add("ruin", tiles[6], {
    ...remains,
    destroyTime: 1,
    structure: { id: "2", type: "tower", user: world.bot.id },
  });
  world.add("nuke", tiles[7], { landTime: world.time + 40_000, launchRoomName: "W1N1" });
}

test("an RCL8 room is exported, restored, and played for 500 ticks as the same colony", async (context) => {
  const live = await World.create({ idDigits: 24, gcl: 3, gclProgress: 12_345 });
  const { spawn } = await stageColony(live, ROOM, { level: 8, storage: 200_000 });
  await live.run(150);
  stageClutter(live, spawn);
  const storage = live.bot.owned("storage")[0];
  live.bot.editMemory((memory) => (memory.notes = { storage: storage._id, elsewhere: "f".repeat(24) }));
  const [before, points] = [essence(live), live.database.collection("users").get(live.bot.id)?.gcl];
  const file = new Sandbox(context).path("room.json");
  writeSnapshot(file, await download(channelTo(live), ROOM));

  const home = await World.create();
  context.after(() => home.close());
  assert.deepEqual(restore(home, readSnapshot(file)), []);
  assert.deepEqual(essence(home), before);
  assert.equal(home.time, live.time);
  assert.ok(Math.abs(Number(home.database.collection("users").get(home.bot.id)?.gcl) - Number(points)) <= 1);
  const localStorage = home.bot.owned("storage")[0]._id;
  assert.notEqual(localStorage, storage._id);
  assert.deepEqual(home.bot.memory.notes, { storage: localStorage, elsewhere: "f".repeat(24) });
  for (const { _id } of live.objects({ room: ROOM })) assert.ok(!home.bot.rawMemory.includes(_id), "no old id is left");

  const built = (world: World) =>
    world
      .objects({ room: ROOM, hits: { $gt: 0 }, type: { $ne: "creep" } })
      .map(({ type, x, y }) => `${type} ${x},${y}`);
  await home.run(500);
  assert.deepEqual(
    built(live).filter((structure) => !built(home).includes(structure)),
    [],
  );
  const names = (world: World, room?: string) => world.bot.owned("creep", room).map(({ name }) => name);
  assert.deepEqual(
    names(live, ROOM).filter((name) => !names(home).includes(name)),
    [],
  );
  assert.ok(live.bot.memory.qm_layout);
  assert.deepEqual(home.bot.memory.qm_layout, live.bot.memory.qm_layout);
  assert.deepEqual([stat(home, "faults.total"), home.bot.errors, home.bot.memory.qm_aside], [0, [], undefined]);
});

test("a room from far off the stock map plays, without what the engine does not have", async (context) => {
  const live = await World.create();
  const spawn = live.found(ROOM);
  await live.run(20);
  const snapshot = parseSnapshot(await download(channelTo(live), ROOM), "it");
  const [x, y] = [spawn.x + 1, spawn.y];
  const reactor = { ref: snapshot.ids.push("a".repeat(15)) - 1, kind: "structure", structureType: "reactor", x, y };
  const moved = { room: "E45S12", tick: 70_000_000, memory: snapshot.memory.replaceAll(ROOM, "E45S12") };

  const home = await World.create();
  context.after(() => home.close());
  assert.deepEqual(restore(home, { ...snapshot, ...moved, objects: [...snapshot.objects, reactor] }), [reactor]);
  await home.run(200);
  assert.deepEqual([stat(home, "rooms.E45S12.controllerLevel"), stat(home, "faults.total")], [1, 0]);
  assert.deepEqual(home.bot.errors, []);
});

const TEN_ACTIVE = "beforeLoop(() => RawMemory.setActiveSegments([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]));";

scenario("a large Memory takes several rounds, and other segments stay", { prelude: TEN_ACTIVE }, async (world) => {
  world.found(ROOM);
  for (let segment = 0; segment < 10; segment++) world.bot.segments[segment] = "theirs";
  const big = `${"x".repeat(1_400_000)}${'🚚"'.repeat(50_000)}`;
  world.bot.editMemory((memory) => (memory.big = big));
  await world.run(5);
  const { memory } = parseSnapshot(await download(channelTo(world), ROOM), "it");
  assert.ok(JSON.parse(memory).big === big);
  assert.match(world.bot.segments[70], /^qm-snapshot 1 W7N3@6 21\/22 /);
  assert.equal(world.bot.segments[9], "theirs");

  const channel = channelTo(world);
  const resetting: Channel = { ...channel, ask: (line) => channel.ask(line).finally(() => world.bot.globalReset()) };
  await assert.rejects(download(resetting, ROOM), /lost the snapshot before round 2/);
});

scenario("a bad room, round or chunk is refused with its cause", async (world) => {
  world.found(ROOM);
  await world.run(5);
  const channel = channelTo(world);
  await assert.rejects(download(channel, "W1N1"), /room must be one of our colonies \(W7N3\), not "W1N1"\.$/);
  assert.match(await ask(world, 'snapshot("W7N3", 2)'), /^Refused: round must be 1, or a later round/);
  assert.deepEqual(world.bot.segments, {});

  const spoiling = (spoil: (text: string) => string) =>
    download({ ...channel, segment: async (number) => spoil(await channel.segment(number)) }, ROOM);
  await assert.rejects(
    spoiling((text) => text.replace(/@\d+/, "@1")),
    /Chunk 1 .* is missing from segment 70/,
  );
  await assert.rejects(
    spoiling((text) => text.replace("source", "sauce")),
    /Chunk 1 .* fails its checksum/,
  );
  await assert.rejects(
    spoiling((text) => text.replace("snapshot 1", "snapshot 2")),
    /has schema 2, and this qm reads only 1/,
  );
});
