// The harness's invaders, cores, deposits and scripted player, against a bot that does nothing.
import assert from "node:assert/strict";
import {
  addDeposit,
  addInvaderCore,
  addStronghold,
  enableRaids,
  Hostile,
  INVADER,
  raid,
  range,
  scenario,
  type World,
} from "../support/scenario.ts";

const IDLE = { code: "" };
const reserver = (world: World, room: string) => (world.controller(room).reservation as { user: string } | null)?.user;
const exits = (world: World) =>
  Array.from({ length: 50 }, (_, y) => ({ x: 0, y })).filter((tile) => world.ground(tile) !== "wall");

scenario("a raid enters at an exit and kills a creep", IDLE, async (world) => {
  const victim = world.addCreep("move", world.freeTiles(world.found("W7N3", { safeMode: false }))[0]);
  const [invader] = await raid(world);
  assert.equal(range(invader, { x: 24.5, y: 24.5 }), 24.5);
  await assert.rejects(raid(world), /invaders are there/);
  await world.until(() => !world.get(victim), 150);
  assert.deepEqual(world.objects({ type: "invaderCore" }), []);
});

scenario("raids follow what was harvested", IDLE, async (world) => {
  world.found("W7N3");
  const raids = enableRaids(world);
  world.patch(world.sources("W8N3")[0], { invaderHarvested: 100_000 });
  world.patch(world.sources("W6N1")[0], { invaderHarvested: 50_000 });
  await world.run(200);
  assert.deepEqual(
    raids.map(({ time, room }) => [time, room]),
    [[100, "W8N3"]],
  );
});

scenario("a lesser core reserves its room until it collapses", IDLE, async (world) => {
  world.found("W7N3");
  const core = addInvaderCore(world, "W8N3", { lifetime: 40 });
  await world.until(() => reserver(world, "W8N3") === INVADER, 10);
  await world.until(() => !world.get(core), 50);
});

scenario("a stronghold deploys, shoots, and plants a core", IDLE, async (world) => {
  world.found("W7N3");
  const core = await addStronghold(world, "W6N4", { level: 2 });
  await world.until(() => world.objects({ room: "W6N4", type: "tower" }).length === 2, 5);
  const scout = world.addCreep("move", world.freeTiles(core)[0]);
  await world.until(() => !world.get(scout), 5);
  world.patch(core, { nextExpandTime: 1 });
  await world.cron("expandStrongholds");
  assert.equal(world.objects({ type: "invaderCore", level: 0 }).length, 1);
});

scenario("deposits come from the backend or by staging, and can be harvested", IDLE, async (world) => {
  await world.cron("genDeposits");
  assert.match(world.objects({ type: "deposit" })[0].room, /^W1?0N|N1?0$/);
  const deposit = addDeposit(world, "W10N3", { type: "mist", harvested: 10_000 });
  const miner = world.addCreep("5 work, carry", world.freeTiles(deposit)[0]);
  world.bot.configure({
    code: `module.exports.loop = () => Game.creeps.staged1.harvest(Game.getObjectById("${deposit._id}"))`,
  });
  await world.run(20);
  assert.equal(world.get(miner)?.store?.mist, 5);
});

scenario("a hostile squad breaks through ramparts to the spawn, and heals itself", IDLE, async (world) => {
  const spawn = world.found("W7N3", { level: 3, safeMode: false });
  const tiles = world.freeTiles(spawn);
  for (const tile of tiles.filter((each) => range(each, spawn) === 1))
    world.addStructure("rampart", tile, { hits: 900 });
  const hostile = new Hostile(world);
  const fighter = hostile.send("10 attack, 10 move", tiles[150]);
  const healer = hostile.send("5 heal, 5 move", tiles[151]);
  world.patch(fighter, { hits: 1500 });
  await world.until(() => !world.get(spawn), 80);
  assert.equal(world.get(fighter)?.hits, 2000);
  assert.ok(range(world.get(healer)!, spawn) <= 4);
  assert.deepEqual(hostile.player.errors, []);
});

const TOWER_BOT = `module.exports.loop = () => {
  for (const tower of Object.values(Game.structures)) tower.attack?.(tower.room.find(FIND_HOSTILE_CREEPS)[0]);
};`;

scenario("a hostile dances on the border until the tower is empty", { code: TOWER_BOT }, async (world) => {
  const [tower] = world.addStructures("tower", 1, world.found("W7N3", { level: 3, safeMode: false }), {
    store: { energy: 200 },
  });
  const hostile = new Hostile(world);
  const dancer = hostile.send("20 tough, 25 move, 5 heal", { ...exits(world)[1], x: 1 }, { task: "drain" });
  const rooms = new Set<string | undefined>();
  await world.until(() => world.get(tower)?.store?.energy === 0, {
    limit: 200,
    eachTick: () => rooms.add(world.get(dancer)?.room),
  });
  assert.deepEqual([[...rooms].toSorted(), hostile.player.errors], [["W7N3", "W8N3"], []]);
});

scenario("a hostile hunts, and walks next door to reserve and then claim", IDLE, async (world) => {
  const tiles = world.freeTiles(world.found("W7N3", { safeMode: false }));
  const hostile = new Hostile(world);
  const victim = world.addCreep("move", tiles[0]);
  hostile.send("ranged_attack, move", tiles[100], { task: "hunt" });
  const claimer = hostile.send("2 claim, 10 move", tiles[1], { task: "reserve", room: "W8N3" });
  await world.until(() => reserver(world, "W8N3") === hostile.player.id, 150);
  hostile.order(claimer, { task: "claim", room: "W8N3" });
  await world.until(() => world.controller("W8N3").user === hostile.player.id, 5);
  assert.deepEqual([world.get(victim), hostile.player.errors], [undefined, []]);
});
