import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { ask } from "../../../support/operator.ts";
import { scenario } from "../../../support/scenario.ts";

scenario("a remote gets its container by itself, and under pilot its road on approval", async (world) => {
  await stageColony(world, "W7N3", { level: 5, storage: 100_000 });
  await ask(world, 'preset("pilot")');
  const abroad = (type: string) => world.objects({ type }).filter(({ room }) => room !== world.home);
  await world.until(() => abroad("container").length > 0, 3500);
  const roadSites = () => abroad("constructionSite").filter(({ structureType }) => structureType === "road");
  assert.deepEqual([abroad("road"), roadSites()], [[], []]);

  const [id] = /^\S+(?= is awaitingApproval)/m.exec(await ask(world, "remotes()")) ?? [""];
  assert.match(await ask(world, `approve("${id.slice(0, -6)}000000")`), /line has changed/);
  assert.match(await ask(world, `approve("${id}")`), /^Approved/);
  await world.until(() => abroad("road").length > 0, 1200);

  const [container] = abroad("container");
  world.patch(container, { hits: 60_000 });
  await world.until(() => Number(world.get(container)?.hits) > 100_000, 600);
});
