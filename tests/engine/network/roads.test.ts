import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { stayHome } from "../../support/crew.ts";
import { ask } from "../../support/operator.ts";
import { range, sourceRoute } from "../../support/routes.ts";
import { scenario } from "../../support/scenario.ts";

scenario("roads are begun on the arterials, which keep to the plan's lanes", async (world) => {
  const { plan } = await stageColony(world, "W7N3", { level: 5, without: ["road"] });
  await ask(world, 'set("construction.roadsFrom", 4)');
  const sites = () => world.objects({ type: "constructionSite", structureType: "road" });
  const lanes = plan.slots.filter(({ type }) => type === "road");
  // The bot adopts the staged base, and finds its own places for the towers that are still to come.
  const free = [...lanes, ...plan.slots.filter(({ type, level }) => type === "tower" && level > 5)];
  const supported = async () => (await ask(world, "routes()")).match(/(to-hub|controller) +active +\w+ +full/g) ?? [];
  await world.until(() => sites().length > 0, 600);
  let built = 0;
  for (let round = 0; round < 60 && (await supported()).filter((line) => line).length < 3; round++) {
    for (const site of sites())
      assert.ok(
        free.some((lane) => range(lane, site) === 0),
        `${site.x},${site.y} is no lane`,
      );
    built += sites().length;
    world.finishSites({ structureType: "road" });
    await world.run(25);
  }
  assert.ok((await supported()).length >= 3);
  assert.ok(built < lanes.filter(({ level }) => level <= 4).length, `all ${built} lanes came first`);
});

scenario("a hauler turns from a new obstacle on its cached path within 3 ticks", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4 });
  world.bot.configure({ prelude: "StructureSpawn.prototype.spawnCreep = () => ERR_BUSY;" });
  const container = world
    .objects({ type: "container", room: "W7N3" })
    .sort((a, b) => range(b, spawn) - range(a, spawn))
    .find((candidate) => world.sources().some((source) => range(source, candidate) === 1))!;
  world.onTick(() => world.patch(container, { store: { energy: 2000 } }));
  const hauler = world.addCreep("2 carry, 1 move", world.freeTiles(spawn)[0], { name: "hauler-W7N3-1" });
  const trail: { x: number; y: number }[] = [];
  await world.run(200, () => void trail.push(world.get(hauler)!));

  // A tile that it passes on every round, with room to walk round it.
  const at = trail.findLastIndex(
    (tile) => range(tile, container) === 5 && range(tile, trail[trail.indexOf(tile) + 1] ?? tile) > 0,
  );
  const [last, next] = [trail[at], trail[at + 1]];
  let earlier = world.get(hauler)!;
  await world.until(() => {
    const [from, now] = [earlier, (earlier = world.get(hauler)!)];
    return range(now, last) === 0 && range(from, trail[at - 1]) === 0;
  }, 200);
  world.addStructure("constructedWall", { x: next.x, y: next.y });
  await world.until(() => range(world.get(hauler)!, last) > 0, 3);
  await world.until(() => range(world.get(hauler)!, last) > 3, 30);
});

scenario("traffic adds road tiles where loaded haulers leave the paved arterials", async (world) => {
  const { plan } = await stageColony(world, "W7N3", { level: 3 });
  await stayHome(world);
  await ask(world, 'set("construction.roadsFrom", 3)');
  const routes = world.sources().map(sourceRoute);
  const tiles = new Set<string>();
  const isAdded = async () => {
    if (world.time % 25 !== 0) return false;
    for (const route of routes)
      for (const [, tile] of (await ask(world, `route("${route}")`)).matchAll(/W7N3:(\S+) +added by traffic/g))
        tiles.add(tile);
    const built = world.objects({ room: "W7N3", type: "road" }).filter(({ x, y }) => tiles.has(`${x},${y}`));
    return built.some((road) => plan.slots.every((slot) => range(slot, road) > 0));
  };
  const eachTick = () => {
    world.fillEnergy();
    if (world.time % 30 === 0) world.finishSites({ structureType: "road" });
  };
  await world.until(isAdded, { limit: 2500, eachTick });
});
