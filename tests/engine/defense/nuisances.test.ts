// One short case of each nuisance in a remote. long/nuisances.test.ts measures them over a creep's life.
import assert from "node:assert/strict";
import { crew } from "../../support/crew.ts";
import { harass, settledRemote, watchToll } from "../../support/nuisance.ts";
import { ask } from "../../support/operator.ts";
import { C, Hostile, INVADER, scenario, type World } from "../../support/scenario.ts";
import { WarLedger } from "../../support/siege.ts";

const { checkpoint, room } = await settledRemote("W7N3", 4);

const harvests = (world: World) => world.events(room).filter(({ event }) => event === C.EVENT_HARVEST).length;
const reserver = (world: World) => (world.controller(room).reservation as { user: string } | null)?.user;
const assertEnemy = async (world: World) => assert.match(await ask(world, "players()"), /"Raider" +enemy/);

scenario("work goes on beside a creep that is parked out of the way", { checkpoint }, async (world) => {
  harass(world, new Hostile(world), "loiterer", room);
  await world.run(30);
  for (const source of world.sources(room)) world.patch(source, { energy: C.SOURCE_ENERGY_CAPACITY });
  const toll = watchToll(world, room);
  await world.run(20);
  assert.ok(toll.harvested >= 20 * 20, `${toll.harvested} were harvested`);
  assert.deepEqual(crew(world, "guard"), []);
});

scenario("a thief is an enemy, and a guard keeps it from the harvest", { checkpoint }, async (world) => {
  const toll = watchToll(world, room);
  new Hostile(world).launch("thief", { room });
  await world.until(() => crew(world, "guard").some((guard) => guard.room === room), 200);
  await assertEnemy(world);
  // The guard has yet to walk from the border to the sources.
  await world.run(30);
  const { stolen } = toll;
  await world.run(60);
  assert.ok(stolen > 0 && toll.stolen === stolen, `${stolen} were stolen, and then ${toll.stolen}`);
});

scenario("a kiter is kept away, and both sources are worked meanwhile", { checkpoint }, async (world) => {
  const ledger = new WarLedger(world);
  new Hostile(world).launch("kiter", { room });
  await world.until(() => crew(world, "guard").some((guard) => guard.room === room), 200);
  await assertEnemy(world);
  await world.until(() => harvests(world) === 2, { limit: 300, eachTick: () => world.fillEnergy() });
  assert.ok(ledger.lost.every(({ name }) => !name?.startsWith("guard")));
});

scenario(
  "a claimer that takes the reservation is killed, and the room is taken back",
  { checkpoint },
  async (world) => {
    const hostile = new Hostile(world);
    world.patch(world.controller(room), { reservation: { user: world.bot.id, endTime: world.time + 90 } });
    const [claimer] = hostile.launch("claimer", { room });
    // A reserver that happens to be at work there would keep the room.
    const eachTick = () => world.remove(crew(world, "reserver", room));
    await world.until(() => reserver(world) === hostile.player.id, { limit: 130, eachTick });
    await assertEnemy(world);
    await world.until(() => !world.get(claimer), 200);
    await world.until(() => world.events(room).some(({ event }) => event === C.EVENT_ATTACK_CONTROLLER), 200);
    await world.until(() => reserver(world) === world.bot.id && harvests(world) > 0, 300);
  },
);

scenario("a harvester that could not outrun an archer works on", { checkpoint }, async (world) => {
  const [harvester] = crew(world, "harvester", room).toSorted((a, b) => a.y - b.y);
  await world.run(3);
  const post = world.get(harvester)!;
  new Hostile(world).send("5 ranged_attack, 5 move", world.freeTiles(post)[40], { task: "hunt" });
  await world.run(10, () => assert.deepEqual([world.get(harvester)?.x, world.get(harvester)?.y], [post.x, post.y]));
});

scenario("in a room that we reserve, a thief with a WORK part is an enemy too", { checkpoint }, async (world) => {
  const code = `module.exports.loop = () =>
    Object.values(Game.creeps).forEach((it) => it.pickup(it.pos.findClosestByRange(FIND_DROPPED_RESOURCES)));`;
  const [tile] = world.freeTiles(world.sources(room)[0]);
  world.addCreep("work, 20 carry, move", tile, { user: world.addPlayer("Raider", { code }).id });
  await world.run(2);
  world.add("energy", tile, { resourceType: "energy", energy: 200 });
  await world.run(3);
  await assertEnemy(world);
});

scenario("a neutral that destroys an invader core in our remote stays neutral", { checkpoint }, async (world) => {
  const [harvester] = crew(world, "harvester", room);
  const core = world.add("invaderCore", world.freeTiles(harvester)[30], { level: 0, user: INVADER, hits: 60 });
  const code = `module.exports.loop = () =>
    Object.values(Game.creeps).forEach((it) => it.attack(Game.getObjectById("${core._id}")));`;
  world.addCreep("attack, move", world.freeTiles(core)[0], { user: world.addPlayer("Raider", { code }).id });
  await world.until(() => !world.get(core), 10);
  await world.run(2);
  assert.doesNotMatch(await ask(world, "players()"), /Raider/);
});
