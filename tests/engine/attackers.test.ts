// That the roster's squads are worth sparring with, against a bot that does nothing.
import assert from "node:assert/strict";
import { range, scenario } from "../support/scenario.ts";
import { besiege } from "../support/siege.ts";

for (const name of ["duo", "rangedQuad", "breachingQuad"] as const) {
  scenario(
    `a ${name} keeps together, breaks the weakest ramparts and goes on to the spawn`,
    { code: "" },
    async (world) => {
      world.setTerrain("W7N3", (x, y) =>
        Math.min(x, y, 49 - x, 49 - y) === 0 && (x > 0 || y !== 25) ? "wall" : "plain",
      );
      const spawn = world.found("W7N3", { at: { x: 16, y: 25 }, level: 5, safeMode: false });
      for (const tile of world.freeTiles(spawn).filter((each) => range(each, spawn) === 5)) {
        const isWeak = tile.y === 20 && [16, 17].includes(tile.x);
        world.addStructure("rampart", tile, { hits: isWeak ? 10_000 : 1_000_000 });
      }
      world.onTick(() => {
        const squad = world.player("Raider").creeps();
        if (world.time > 5) assert.ok(squad.every((creep) => range(creep, squad[0]) <= 1));
      });
      const { outcome, ours, theirs } = await besiege(world, name, { boosted: true, ticks: 80 });
      assert.equal(outcome, "fell");
      assert.ok(ours.lostOf("rampart").every(({ y }) => y === 20));
      assert.equal(theirs.boosts, name === "duo" ? 3000 : 6000);
    },
  );
}
