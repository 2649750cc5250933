import assert from "node:assert/strict";
import { held, setUp, stageWorks } from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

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
