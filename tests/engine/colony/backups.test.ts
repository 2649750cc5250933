// Any store of ours can feed a recovery.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { stayHome } from "../../support/crew.ts";
import { held } from "../../support/industry.ts";
import { scenario } from "../../support/scenario.ts";

for (const [type, level] of [
  ["terminal", 6],
  ["factory", 7],
] as const) {
  scenario(`a colony that has lost its Storage and its creeps lives on the energy in its ${type}`, async (world) => {
    const { spawn } = await stageColony(world, "W7N3", { level, rampartHits: 0, filled: false, without: ["storage"] });
    world.patch(spawn, { store: { energy: 300 } });
    world.patch(world.bot.owned(type), { store: { energy: 40_000 } });
    await stayHome(world);
    await world.until(() => held(world, "W7N3", "energy", [type]) < 35_000, 450);
    assert.ok(world.bot.creeps().some(({ body }) => body!.length > 10));
  });
}
