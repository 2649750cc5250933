import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { Hostile, scenario, type World } from "../../support/scenario.ts";

const nearTower = (world: World) => world.freeTiles(world.bot.owned("tower")[0])[25];

scenario("a friend is never shot, a neutral scout is let be, and an enemy's is not", async (world) => {
  await stageColony(world, "W7N3", { level: 3 });
  const name = "<b>Al\tly</b>";
  const ally = world.addPlayer(name);
  const outside = world.addCreep("move", world.freeTiles({ x: 5, y: 25 })[0], { user: ally.id });
  await world.run(2);
  assert.equal(
    await ask(world, `player(${JSON.stringify(name)}, "friendly")`),
    'The stance towards "&lt;b>Al\\tly&lt;/b>" is friendly.',
  );
  world.remove(outside);
  assert.match(await ask(world, 'player("Invader", "friendly")'), /^Refused: the game's own invaders/);
  assert.match(await ask(world, 'player("Rival", "foe")'), /^Refused: stance must be one of friendly, neutral, enemy/);
  const guest = world.addCreep("5 attack, 5 move", nearTower(world), { user: ally.id });
  const scout = world.addCreep("move", nearTower(world), { user: world.addPlayer("Rival").id });
  world.bot.globalReset();
  await world.run(20);
  assert.deepEqual([world.get(guest)?.hits, world.get(scout)?.hits, world.bot.notifications], [1000, 100, []]);
  await ask(world, 'player("rival", "enemy")');
  await world.run();
  assert.deepEqual([world.get(guest)?.hits, world.get(scout)], [1000, undefined]);
});

scenario("several players are named by a list or an array, and an impossible name refuses them all", async (world) => {
  await stageColony(world, "W7N3", { level: 3 });
  await ask(world, 'player("Alice, Bob", "friendly")');
  await ask(world, 'player(["Carol", "Dave_2"], "enemy")');
  for (const names of ['"Eve,Al ice"', '"Eve;Fay"', '["Eve", 7]', '["Eve", "x"]', '","', "[]"])
    assert.match(await ask(world, `player(${names}, "friendly")`), /^Refused/, names);
  const listed = (await ask(world, "players()")).match(/"[^"]+" +\w+/g)?.map((row) => row.replace(/ +/, " "));
  assert.deepEqual(listed, ['"Alice" friendly', '"Bob" friendly', '"Carol" enemy', '"Dave_2" enemy']);

  world.bot.editMemory(
    ({ qm_defense }: any) => (qm_defense.data.players = [{ name: "Alice,Bob", stance: "friendly" }]),
  );
  const guest = world.addCreep("5 attack, 5 move", nearTower(world), { user: world.addPlayer("Alice").id });
  await world.run(10);
  assert.equal(world.get(guest)?.hits, 1000, "a list that was saved as one name counts for each");
});

scenario("a neutral who attacks is an enemy for a time", async (world) => {
  await stageColony(world, "W7N3", { level: 3 });
  const hostile = new Hostile(world);
  await world.run(2);
  await ask(world, 'set("defense.trespassers", false)');
  await ask(world, 'set("defense.grudgeTicks", 100)');
  const raider = world.addCreep("attack, 5 move", nearTower(world), { user: hostile.player.id });
  await world.run(10);
  assert.equal(world.get(raider)?.hits, 600);
  hostile.order(raider, { task: "attack" });
  await world.until(() => !world.get(raider), 30);
  world.bot.globalReset();
  await world.run(2);
  assert.match(await ask(world, "players()"), /"Raider" +enemy +for \d\d more ticks, having attacked us/);
  await world.run(100);
  assert.doesNotMatch(await ask(world, "players()"), /Raider/);
});

scenario("a neutral who robs a store is an enemy", async (world) => {
  await stageColony(world, "W7N3", { level: 4, without: ["rampart"] });
  const code = `module.exports.loop = () => Object.values(Game.creeps).forEach((it) => it.withdraw(it.room.storage, "energy", 1));`;
  const user = world.addPlayer("Thief", { code }).id;
  const thief = world.addCreep("5 carry", world.freeTiles(world.bot.owned("storage")[0])[0], { user });
  await world.until(() => !world.get(thief), 10);
  assert.match(await ask(world, "players()"), /"Thief" +enemy/);
});

scenario("a nuke and the ramparts are reported, and the falloff is drawn", async (world) => {
  await stageColony(world, "W7N3", { level: 5 });
  const [rampart] = world.bot.owned("rampart");
  world.patch(rampart, { hits: 45_678 });
  world.add("nuke", { x: 20, y: 30 }, { landTime: world.time + 40_000, launchRoomName: "W1N1" });
  await nextStats(world);
  const figures = ["nukes", "ramparts", "weakestRampart"].map((key) => stat(world, `rooms.W7N3.defense.${key}`));
  assert.deepEqual(figures, [1, world.bot.owned("rampart").length, 45_678]);
  assert.match(
    await ask(world, "defense()"),
    /weakest at 45678 of 50000 hits[^]*nuke +lands at 20,30 in 399\d\d ticks/,
  );

  await ask(world, 'set("visuals.falloff", true)');
  await world.run();
  const shapes = world.bot.visuals("W7N3") as { t: string; x: number; y: number; w: number; text?: string }[];
  const isShaded = (x: number, y: number) =>
    shapes.some((it) => it.t === "r" && it.y === y - 0.5 && it.x < x && x < it.x + it.w);
  const [tower] = world.bot.owned("tower");
  assert.deepEqual([isShaded(tower.x, tower.y + 15), isShaded(tower.x, tower.y + 30)], [true, false]);
  assert.deepEqual(
    shapes.flatMap(({ text }) => text ?? []),
    ["from 300", "from 600", "from 900", "from 1200"],
  );
});
