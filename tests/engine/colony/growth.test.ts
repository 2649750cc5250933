import assert from "node:assert/strict";
import { stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

for (const room of ["W7N3", "W8N3", "W6N1"]) {
  scenario(`a first spawn in ${room} reaches RCL2 by tick 700`, async (world, context) => {
    world.found(room);
    await world.until(() => world.controller().level === 2, 700);
    context.diagnostic(`tick ${world.time - 1}`);
    assert.equal(stat(world, "faults.total"), 0);
  });
}
