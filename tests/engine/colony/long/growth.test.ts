import assert from "node:assert/strict";
import { stayHome, watchHarvest } from "../../../support/crew.ts";
import { stat } from "../../../support/operator.ts";
import { scenario } from "../../../support/scenario.ts";

for (const room of ["W7N3", "W8N3", "W6N1"]) {
  scenario(`${room} is still growing at tick 3,000`, async (world) => {
    world.found(room);
    await world.run(2500);
    const progress = () => world.bot.controlPoints - stat(world, `rooms.${room}.ledger.energy.total.build`);
    const before = progress();
    await world.run(500);
    assert.ok(progress() - before > 5000, `${progress() - before} in 500 ticks`);
    assert.equal(stat(world, "faults.total"), 0);
  });
}

for (const room of ["W7N3", "W8N3"]) {
  scenario(`without remotes ${room} reaches RCL3 by 6,500 and RCL4 by 17,500`, async (world, context) => {
    world.found(room);
    await stayHome(world);
    await world.until(() => world.controller().level === 3, 6500 - world.time);
    const [third, harvest] = [world.time, watchHarvest(world)];
    await world.until(() => world.controller().level === 4, 17_500 - world.time);
    const share = harvest.energy / (20 * (world.time - third));
    context.diagnostic(`RCL3 ${third}, RCL4 ${world.time}, harvested ${share.toFixed(3)}`);
    assert.ok(share >= 0.95);
  });
}
