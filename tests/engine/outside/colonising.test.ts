import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew, held, stayHome } from "../../support/crew.ts";
import { ask, stat } from "../../support/operator.ts";
import { Hostile, scenario, type World } from "../../support/scenario.ts";

const [PARENT, TARGET] = ["W7N3", "W7N4"];

const spawns = (world: World, room: string) => world.bot.owned("spawn", room);

scenario("debug.colonize refuses what cannot pass, and waits for what can", async (world) => {
  await stageColony(world, PARENT, { level: 5 });
  const user = new Hostile(world, "<i>Rival</i>").player.id;
  world.claim("W8N3", { level: 2, user });
  world.addCreep("move", { ...world.freeTiles(world.sources("W8N3")[0])[0], room: "W8N3" });
  world.addRoom("W7N2", { controller: { x: 25, y: 25 } });
  await world.run(3);
  const colonize = (target: string, parent = PARENT) => ask(world, `colonize("${target}", "${parent}")`);
  assert.match(await colonize("W8N3"), /owned by "&lt;i>Rival&lt;\/i>" at RCL2/);
  assert.match(await colonize("W7N0"), /has no controller/);
  assert.match(await colonize("W7N2"), /no safe way/);
  assert.match(await colonize("W70N70"), /no safe way/);
  assert.match(await colonize(PARENT), /ours already/);
  assert.match(await colonize("W7"), /must be a room name/);
  assert.match(await colonize(TARGET, "W8N3"), /one of our colonies \(W7N3\)/);
  assert.doesNotMatch(await ask(world, "colonies()"), /claiming/);

  assert.match(await colonize(TARGET), /it waits, since GCL 1 allows no more/);
  assert.match(await ask(world, `abandon("${TARGET}")`), /Nothing is done yet/);
  assert.match(await ask(world, 'why("expand")'), /W7N4: claiming from W7N3/);
  await ask(world, `abandon("${TARGET}", "confirm")`);
  assert.match(await ask(world, "colonies()"), /W7N4 was given up at tick \d+: you abandoned it/);
  assert.match(await ask(world, `abandon("${PARENT}", "confirm")`), /last colony/);
});

scenario("a colony that lost its only spawn is rescued, and keeps the pioneers", { gcl: 2 }, async (world) => {
  await stageColony(world, PARENT, { level: 5 });
  world.claim(TARGET, { level: 3 });
  await stayHome(world);
  await world.until(() => crew(world, "pioneer", TARGET).length > 0, {
    limit: 600,
    eachTick: () => world.fillEnergy(),
  });
  const [site] = world.objects({ type: "constructionSite", structureType: "spawn", room: TARGET });
  world.patch(site, { progress: Number(site.progressTotal) - 200 });
  await world.until(() => stat(world, "colonising.founded") === 1, 600);
  assert.equal(spawns(world, TARGET).length, 1);
  assert.match(await ask(world, `creep("${crew(world, "pioneer")[0].name}")`), /builder[^]*W7N4/);
});

scenario("an abandoned colony's goods reach its neighbour, and it is unclaimed", { gcl: 2 }, async (world) => {
  await stageColony(world, PARENT, { level: 4 });
  await stageColony(world, TARGET, { level: 4, storage: 0 });
  world.patch(world.bot.owned("storage", TARGET), { store: { energy: 0, H: 3000 } });
  await stayHome(world);
  await ask(world, 'set("authority.expansion", "manual")');
  assert.match(await ask(world, `abandon("${TARGET}", "confirm")`), /go to W7N3/);
  await world.until(() => !world.controller(TARGET).user, 1500);
  await world.until(() => held(world.bot.owned("storage", PARENT)[0], "H") > 2000, 200);
  assert.equal(stat(world, "faults.total"), 0);
});
