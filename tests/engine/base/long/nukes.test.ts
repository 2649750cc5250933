import assert from "node:assert/strict";
import { assertAllStand, lacking, standing } from "../../../support/base.ts";
import { stageColony } from "../../../support/colony.ts";
import { AWKWARD_MAP } from "../../../support/maps.ts";
import { blastOn, critical, launch, rampartOn } from "../../../support/nukes.ts";
import { ask } from "../../../support/operator.ts";
import { C, scenario } from "../../../support/scenario.ts";

for (const [room, options] of [
  ["W7N3", {}],
  ["W8N3", {}],
  ["E13N3", { map: AWKWARD_MAP }],
] as const) {
  scenario(
    `${room}: spawns, towers, Storage and terminal outlast two nukes on the core`,
    options,
    async (world, context) => {
      // The map lacks this room's neighbours, and creeps need one to wait in.
      if (room === "E13N3") world.addRoom("E14N3", { terrain: "0".repeat(2500) });
      await stageColony(world, room, { level: 8, storage: 500_000 });
      await world.run();
      // With its own two sources alone, as a colony that is cut off would have to.
      for (const setting of ["remotes.rooms", "scouting.depth"]) await ask(world, `set("${setting}", 0)`);
      const [[storage], kept] = [standing(world, "storage"), critical(world)];
      const nukes = [launch(world, storage, C.NUKE_LAND_TIME), launch(world, storage, C.NUKE_LAND_TIME)];
      const isReady = () =>
        world.time % 100 === 0 && kept.every((it) => rampartOn(world, it).hits! > blastOn(it, nukes));
      context.diagnostic(`shielded after ${await world.until(isReady, C.NUKE_LAND_TIME)} ticks`);

      await world.run(Number(nukes[0].landTime) - 10 - world.time);
      const creeps = world.bot.creeps().filter(({ ageTime }) => Number(ageTime) > world.time + 100);
      await world.until(() => nukes.every((nuke) => !world.get(nuke)), 20);
      assertAllStand(world, [...kept, ...creeps]);
      assert.ok(creeps.length > 0 && standing(world, "extension").length < 60);
      await world.until(() => standing(world, "extension").length === 60, 5000);
      context.diagnostic(`extensions rebuilt by tick ${world.time}; still lacking: ${lacking(world).join(", ")}`);
    },
  );
}
