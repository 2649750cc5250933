import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew, enlist, stayHome } from "../../support/crew.ts";
import { C, range, scenario } from "../../support/scenario.ts";

const UPGRADERS = 11;

for (const room of ["W7N3", "W8N3"]) {
  scenario(`more upgraders than tiles beside their container all keep working, in ${room}`, async (world) => {
    await stageColony(world, room, { level: 3 });
    await stayHome(world);
    const controller = world.controller();
    const [pad] = world.objects({ room, type: "container" }).filter((it) => range(it, controller) <= 3);
    for (const place of world.freeTiles(pad).slice(0, UPGRADERS))
      enlist(world, "upgrader", "4 work, carry, move", place);
    world.onTick(() => world.patch(pad, { store: { energy: C.CONTAINER_CAPACITY } }));
    await world.run(60);
    const ours = new Set(
      crew(world, "upgrader")
        .filter(({ name }) => /-9\d{3}$/.test(String(name)))
        .map(({ _id }) => _id),
    );
    let worked = 0;
    await world.run(100, () => {
      worked += world.events().filter((it) => it.event === C.EVENT_UPGRADE_CONTROLLER && ours.has(it.objectId)).length;
    });
    assert.ok(worked >= 90 * UPGRADERS, `${worked / UPGRADERS} of 100 ticks\n${world.describe()}`);
  });
}
