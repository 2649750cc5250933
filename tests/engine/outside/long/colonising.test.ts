import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { crew } from "../../../support/crew.ts";
import { ask, stat } from "../../../support/operator.ts";
import { scenario, type World } from "../../../support/scenario.ts";

const TARGET = "W8N3";

const newSpawns = (world: World) => world.bot.owned("spawn").filter(({ room }) => room !== world.home);

scenario(
  "an order survives a killed claimer, a global reset and an abandoned spawn",
  { gcl: 2 },
  async (world, context) => {
    await stageColony(world, "W7N3", { level: 5 });
    const user = world.addPlayer("Former", { code: "" }).id;
    world.addStructure("spawn", { ...world.freeTiles(world.controller(TARGET))[20], room: TARGET }, { user });
    await ask(world, 'preset("pilot")');
    await ask(world, `colonize("${TARGET}", "W7N3")`);
    const ordered = world.time;
    await world.until(() => crew(world, "claimer", TARGET).length > 0, 1500);
    world.remove(crew(world, "claimer"));
    await world.until(() => crew(world, "pioneer", TARGET).length > 0, 1500);
    world.bot.globalReset();
    await world.until(() => newSpawns(world).length > 0, 6000 - (world.time - ordered));
    context.diagnostic(`the spawn stood after ${world.time - ordered} ticks`);
    await world.until(() => stat(world, "colonising.founded") === 1, 600);
  },
);

scenario("under growth a colony is founded with no order", { gcl: 2 }, async (world, context) => {
  await stageColony(world, "W7N3", { level: 5 });
  await ask(world, "takeOver()");
  await world.until(() => newSpawns(world).length > 0, 6000);
  context.diagnostic(`${newSpawns(world)[0].room} at tick ${world.time}`);
});

scenario("under pilot none is", { gcl: 2 }, async (world) => {
  await stageColony(world, "W7N3", { level: 5 });
  await ask(world, "takeOver()");
  await ask(world, 'preset("pilot")');
  await world.run(2000, () => assert.deepEqual(crew(world, "claimer"), []));
  assert.match(await ask(world, 'why("expand")'), /authority.expansion is manual/);
});
