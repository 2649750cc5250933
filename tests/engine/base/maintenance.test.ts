import assert from "node:assert/strict";
import { planned, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { range, scenario } from "../../support/scenario.ts";

scenario("a failing container, a weak rampart and worn lanes are repaired, and a stray road is not", async (world) => {
  await stageColony(world, "W7N3", { level: 5 });
  await planned(world);
  await world.run(200);
  const container = standing(world, "container").find((each) => range(each, world.sources()[0]) === 1)!;
  const [[rampart], lanes] = [standing(world, "rampart"), standing(world, "road").slice(0, 5)];
  const stray = world.addStructure("road", { x: 10, y: 28 }, { hits: 2000 });
  world.patch(container, { hits: 20_000 });
  world.patch(rampart, { hits: 900 });
  world.patch(lanes, { hits: 2000 });
  await world.until(async () => /critical/.test(await ask(world, "repairs()")), 26);
  const repairs = await ask(world, "repairs()");
  assert.match(repairs, new RegExp(`container +${container.x},${container.y} +critical`));
  assert.doesNotMatch(repairs, /10,28/);

  const hits = (structure: typeof stray) => world.get(structure)!.hits!;
  await world.until(
    () => hits(container) > 100_000 && hits(rampart) > 6000 && lanes.every((lane) => hits(lane) > 4000),
    1500,
  );
  assert.ok(hits(stray) <= 2000);
});
