// Drills O2 and O3, and how guards behave in a zone.
import assert from "node:assert/strict";
import { crew } from "../../support/crew.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { addInvaderCore, C, Hostile, INVADER, range, scenario, type World } from "../../support/scenario.ts";
import { entrance, minedRemotes, remoteColony, watchFight } from "../../support/siege.ts";

const checkpoint = await remoteColony("W7N3", 4);
const SMALL_INVADER = "2 tough, 4 move, ranged_attack, work, attack, move";

const ofRole = (world: World, role: string) =>
  world.bot.owned("creep").filter(({ name }) => String(name).startsWith(role));
const isMined = (world: World, room: string) => world.events(room).some(({ event }) => event === C.EVENT_HARVEST);

/** Resumes the colony, and gives a remote with a place far from its workers. */
async function remote(world: World) {
  await world.until(() => minedRemotes(world).length > 0, 50);
  const [room] = minedRemotes(world);
  const workers = world.bot.creeps(room);
  const isFar = (tile: { x: number; y: number }) => workers.every((creep) => range(creep, tile) > 15);
  return { room, places: world.freeTiles(workers[0]).filter(isFar) };
}

scenario("O3: workers leave a small invader to a guard, and come back", { checkpoint }, async (world, t) => {
  const { room, places } = await remote(world);
  const fight = watchFight(world, room);
  const invader = world.addCreep(SMALL_INVADER, places[0], { user: INVADER });
  await world.run(5);
  assert.match(await ask(world, `why("remote", "${room}")`), /1 hostile creeps/);
  assert.match(
    await ask(world, 'why("defense")'),
    new RegExp(`guarded +(pending|mobilising)[^]*${room} +no guard goes: it takes`),
  );
  world.bot.globalReset();
  const cleared = await world.until(() => !world.get(invader), 400);
  assert.deepEqual([fight.killed, ofRole(world, "guard").length], [[invader._id], 1]);
  const resumed = await world.until(() => isMined(world, room), 400);
  assert.equal(stat(world, "rooms.W7N3.defense.zone.standing"), 0);
  t.diagnostic(`cleared in ${cleared} ticks, mined again ${resumed} later; lost: ${fight.lost.join() || "nothing"}`);
});

scenario("guards that must be several enter together", { checkpoint }, async (world) => {
  const { room, places } = await remote(world);
  const fight = watchFight(world, room);
  const bodies = [SMALL_INVADER, "2 tough, 4 move, 3 ranged_attack, move", "5 move, 5 heal"];
  bodies.forEach((body, index) => world.addCreep(body, places[index], { user: INVADER }));
  await world.until(() => ofRole(world, "guard").some((guard) => guard.room === room), 700);
  await world.run(6);
  const guards = ofRole(world, "guard");
  assert.ok(guards.length > 1 && guards.every((guard) => guard.room === room));
  await world.until(() => world.objects({ room, user: INVADER }).length === 0, 300);
  assert.ok(fight.killed.length >= 2 && !fight.lost.includes("guard"));
});

scenario(
  "no guard is spent on foes that it cannot beat, on a neutral or on a friend",
  { checkpoint },
  async (world) => {
    const { room, places } = await remote(world);
    const hostile = new Hostile(world);
    world.addCreep("10 tough:XGHO2, 10 move, 15 ranged_attack:XKHO2, 15 heal:XLHO2", places[0], {
      user: hostile.player.id,
    });
    await world.run(5);
    assert.match(await ask(world, "defense()"), /no guard goes: the armed creeps there are a player's who is not/);
    await ask(world, 'player("Raider", "enemy")');
    await world.run(4);
    assert.match(await ask(world, "defense()"), /guarded +pending[^]*would not win by a safe margin/);
    await ask(world, 'player("Raider", "friendly")');
    await world.run(40);
    await world.until(() => isMined(world, room), 400);
    assert.deepEqual(ofRole(world, "guard"), []);
  },
);

scenario("O2: a core is broken, and work waits for its reservation to end", { checkpoint }, async (world, t) => {
  const { room } = await remote(world);
  world.patch(world.controller(room), { reservation: null });
  const core = addInvaderCore(world, room);
  const ticks = await world.until(() => !world.get(core), 900);
  assert.equal((world.controller(room).reservation as { user: string }).user, INVADER);
  await world.run(30);
  assert.match(await ask(world, `why("remote", "${room}")`), /reserved by "Invader"/);
  assert.ok(!isMined(world, room));
  world.patch(world.controller(room), { reservation: { user: INVADER, endTime: world.time + 20 } });
  const resumed = await world.until(() => isMined(world, room), 900);
  t.diagnostic(`broken in ${ticks} ticks; mined again ${resumed} later`);
});

scenario("a zone in need borrows a neighbour's idle guard", { checkpoint }, async (world) => {
  const { room, places } = await remote(world);
  world.bot.configure({ gcl: 2 });
  const neighbour = ["W8N3", "W7N4", "W6N3"].find((name) => name !== room && !minedRemotes(world).includes(name))!;
  world.found(neighbour, { spawnName: "Spawn2" });
  const guard = world.addCreep("6 move, 6 ranged_attack", entrance(world, neighbour)[5], {
    name: `guard-${neighbour}-1`,
  });
  const invader = world.addCreep(SMALL_INVADER, places[0], { user: INVADER });
  await world.until(() => !world.get(invader), 400);
  await nextStats(world);
  assert.deepEqual(
    ofRole(world, "guard").map(({ _id }) => _id),
    [guard._id],
  );
});

scenario("a harvester waits just outside while guards come, and is soon back", { checkpoint }, async (world) => {
  // With another remote to go to, it would work there.
  await ask(world, 'set("remotes.rooms", 1)');
  await world.run(30);
  const { room } = await remote(world);
  const [harvester] = crew(world, "harvester", room);
  // Without legs it cannot catch anyone, and it takes a guard a while to kill.
  const invader = world.addCreep("20 tough, attack", world.freeTiles(harvester).at(-1)!, { user: INVADER });
  await world.until(() => world.get(harvester)?.room !== room, 100);
  const exit = world.get(harvester)!;
  await world.until(() => !world.get(invader), {
    limit: 500,
    eachTick: () => assert.ok(range(world.get(harvester)!, exit) <= 8),
  });
  await world.until(() => world.get(harvester)?.room === room, 50);
});
