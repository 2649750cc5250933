// The engine's own strongholds, with their own defenders and default settings.

import assert from "node:assert/strict";
import { stat } from "../../../support/operator.ts";
import { addStronghold, scenario } from "../../../support/scenario.ts";
import { BOOSTS, stageWarlord, untilTold, watchFallen } from "../../../support/war.ts";

const KEEPERS = "W4N4";

for (const level of [1, 2, 3])
  scenario(`a stronghold of level ${level} is found, destroyed and looted`, async (world) => {
    await stageWarlord(world, "W3N4", BOOSTS);
    const core = await addStronghold(world, KEEPERS, { level });
    const fallen = watchFallen(world);
    await world.until(() => !world.get(core), 2500);
    const spoils = () => world.objects({ room: KEEPERS, type: { $in: ["ruin", "container"] } });
    const left = () =>
      spoils()
        .flatMap(({ store }) => Object.values(store as Record<string, number>))
        .reduce((a, b) => a + b, 0);
    const loot = left();
    await untilTold(world, "campaigns()", /is won/, 4000);
    await world.run(10);
    assert.deepEqual(fallen, []);
    assert.ok(stat(world, "campaigns.looted") >= 0.9 * loot, `${stat(world, "campaigns.looted")} of ${loot} came home`);
  });
