// What a first spawn's safe mode lets a colony put off.
import assert from "node:assert/strict";
import { ask } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const sites = (world: World, type: string) =>
  world.bot.owned("constructionSite").filter(({ structureType }) => structureType === type).length;

scenario("the tower waits until safe mode has 4,000 ticks left, and extensions do not", async (world) => {
  world.found("W7N3", { level: 3 });
  const due = world.time + 150;
  world.patch(world.controller(), { safeMode: due + 4000 });
  await world.until(() => sites(world, "extension") > 0, 100);
  assert.match(await ask(world, 'why("build")'), /safe mode protects the colony.* or for \d+ more ticks/);
  const finishExtensions = () => world.finishSites({ structureType: "extension" });
  await world.until(() => sites(world, "tower") > 0, { limit: 300, eachTick: finishExtensions });
  assert.ok(world.time > due);
});
