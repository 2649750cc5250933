import assert from "node:assert/strict";
import { held, setUp, stageWorks } from "../../support/industry.ts";
import { ask, stat } from "../../support/operator.ts";
import { type RoomObject, scenario, type World } from "../../support/scenario.ts";

const ROOM = "W7N3";

scenario("an extractor without its container is not said to be missing", async (world) => {
  await stageWorks(world, ROOM, {}, { level: 6 });
  const [{ x, y }] = world.bot.owned("extractor");
  const [container] = world.objects({ type: "container" }).filter((it) => Math.hypot(it.x - x, it.y - y) < 2);
  world.remove(container);
  await setUp(world);
  await world.run(30);
  const reply = await ask(world, `why("industry")`);
  assert.doesNotMatch(reply, /no working extractor/);
  assert.match(reply, /the extractor in W7N3 has no container beside it/);

  world.addStructure("container", container);
  await world.run();
  assert.doesNotMatch(await ask(world, `why("industry")`), /extractor|container/);
});

scenario("of two minerals, the one under our extractor is mined", async (world) => {
  await stageWorks(world, ROOM, {}, { level: 6 });
  const [ours] = world.objects({ room: ROOM, type: "mineral" });
  world.patch(ours, { mineralType: "U" });
  world.add("mineral", { x: 48, y: 48 }, { mineralType: "X", density: 2, mineralAmount: 30_000 });
  world.addCreep("5 work, 5 move", world.freeTiles(ours)[0], { name: `miner-${ROOM}-staged` });
  await setUp(world);
  await world.until(() => held(world, ROOM, "U") > 0, 100);
});

/** Critical Memory leaves no slot for an enhancement, and takes no base lease away. */
async function stageMine(world: World, isEnhanced: boolean, without: string[]): Promise<RoomObject> {
  await stageWorks(world, ROOM, {}, { level: 6, without });
  const [extractor] = world.bot.owned("extractor");
  if (!isEnhanced) world.bot.rawMemory = JSON.stringify({ ballast: "x".repeat(1_810_000) });
  return extractor;
}

for (const isEnhanced of [true, false]) {
  const lease = isEnhanced ? "with the enhancement" : "without it";

  scenario(`${lease}, a lost extractor ${isEnhanced ? "goes before" : "waits for"} a lab's site`, async (world) => {
    const extractor = await stageMine(world, isEnhanced, ["lab"]);
    await setUp(world, { "authority.construction": "autonomous" });
    const hasSite = (structureType: string) => world.objects({ type: "constructionSite", structureType }).length > 0;
    await world.until(() => hasSite("lab"), 400);
    world.remove(extractor);
    await world.run(40);
    assert.deepEqual([hasSite("lab"), hasSite("extractor")], [true, isEnhanced]);
  });

  scenario(`${lease}, a new extractor is found ${isEnhanced ? "at once" : "at the next pass"}`, async (world) => {
    const extractor = await stageMine(world, isEnhanced, []);
    world.remove(extractor);
    // A hauler that serves the terminal would bring a pass of its own.
    await setUp(world, { "industry.boostStock": 0, "industry.terminalEnergy": 0 });
    await world.run(115);
    world.addStructure("extractor", extractor);
    const ticks = await world.until(() => stat(world, `rooms.${ROOM}.industry.mining`) === 1, 120);
    assert.equal(ticks <= 15, isEnhanced, `after ${ticks} ticks`);
  });
}
