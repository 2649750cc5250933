import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { nextStats } from "../../../support/operator.ts";
import { routeStats, watchArrivals } from "../../../support/routes.ts";
import { scenario } from "../../../support/scenario.ts";

for (const level of [4, 8])
  scenario(`RCL${level}: each route's total is what arrived, and the saved state stays small`, async (world, test) => {
    await stageColony(world, "W7N3", { level, storage: level === 8 ? 250_000 : 20_000 });
    const arrived = watchArrivals(world);
    const sizes: number[] = [];
    for (let part = 0; part < 6; part++) {
      await world.run(500);
      const { qm_network: network, qm_logistics: logistics } = world.bot.memory;
      sizes.push(JSON.stringify([network, logistics]).length);
    }
    await nextStats(world);

    arrived.delete("hub");
    assert.ok(arrived.size >= 4, `only ${[...arrived.keys()]} carried anything`);
    for (const [name, real] of arrived) {
      const { delivered } = routeStats(world, name);
      test.diagnostic(`${name}: ${delivered} told, ${real} arrived`);
      assert.ok(Math.abs(delivered - real) <= 0.02 * real, `${name}: ${delivered} told, ${real} arrived`);
    }
    test.diagnostic(`saved characters: ${sizes}`);
    assert.ok(Math.max(...sizes) < 6000 && sizes[5] < sizes[3] * 1.2, `${sizes}`);
  });
