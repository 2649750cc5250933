import assert from "node:assert/strict";
import { assertAllStand } from "../../support/base.ts";
import { BUILDINGS } from "../../support/plan-rules.ts";
import { savedWorld } from "../../support/released.ts";
import { C, scenario } from "../../support/scenario.ts";

scenario(
  "a plan from 0.1.0 is drawn again near the next level, and keeps every building",
  { checkpoint: savedWorld("3d43f84", "mature") },
  async (world) => {
    const room = ["W1N1", "W3N2"].find((each) => world.controller(each).level! < 8)!;
    const saved = () =>
      JSON.parse(world.bot.rawMemory).qm_layout.data[room].plan as { version: number; slots: number[] };
    const buildings = world.objects({ room, type: { $in: BUILDINGS } });
    await world.run(20);
    assert.equal(saved().version, 2);

    const controller = world.controller(room);
    world.patch(controller, { progress: 0.95 * C.CONTROLLER_LEVELS[controller.level!] });
    await world.until(() => saved().version === 3, 200);
    const planned = new Set(saved().slots.map((slot) => slot % 10_000));
    assert.deepEqual(
      buildings.filter(({ x, y }) => !planned.has(y * 50 + x)),
      [],
    );
    await world.run(20);
    assertAllStand(world, buildings);
  },
);
