import assert from "node:assert/strict";
import { chooseStartTile } from "../../../../deploy/engine/start-room.ts";
import { AWKWARD_MAP, AWKWARD_ROOMS } from "../../../support/maps.ts";
import { scenario } from "../../../support/scenario.ts";

// These rooms have no open neighbours, so each grows on its own two sources.
for (const room of AWKWARD_ROOMS) {
  scenario(`${room} reaches RCL3 without a fault`, { map: AWKWARD_MAP }, async (world, context) => {
    world.found(room, { at: chooseStartTile(world, room) });
    const ticks = await world.until(() => world.controller().level === 3, 9000);
    context.diagnostic(`RCL3 at tick ${ticks}`);
    assert.equal(world.bot.stats.faults.total, 0);
  });
}
