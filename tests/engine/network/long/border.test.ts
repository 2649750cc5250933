import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { ask } from "../../../support/operator.ts";
import { C, scenario } from "../../../support/scenario.ts";

scenario("a link is built where haulers come in, and takes most of that remote's energy home", async (world, t) => {
  await stageColony(world, "W7N3", { level: 5, storage: 60_000, without: ["road", "link"] });
  await ask(world, 'set("authority.construction", "manual")');
  await world.run(2000);
  await ask(world, 'set("authority.construction", "autonomous")');
  await world.until(() => world.bot.owned("link").length === 2, 2500);
  assert.match(await ask(world, "links()"), /W7N3:[2-4],\d+ +border .* \d+,\d+/);
  const [border] = world.bot.owned("link").filter(({ x }) => x <= 4);

  await world.run(500);
  const sums = { harvested: 0, unloaded: 0 };
  await world.run(1000, () => {
    for (const { event, data } of world.events("W8N3"))
      if (event === C.EVENT_HARVEST) sums.harvested += Number(data?.amount);
    for (const { event, data } of world.events("W7N3"))
      if (event === C.EVENT_TRANSFER && data?.targetId === border._id) sums.unloaded += Number(data.amount);
  });
  t.diagnostic(JSON.stringify(sums));
  assert.ok(sums.harvested > 10_000 && sums.unloaded > 0.6 * sums.harvested, JSON.stringify(sums));
});
