import assert from "node:assert/strict";
import { chooseStartTile } from "../../../deploy/engine/start-room.ts";
import { loadPlanner } from "../../../deploy/plan/planner.ts";
import { plotOf, withSpawn } from "../../../deploy/plan/plots.ts";
import { AWKWARD_MAP, AWKWARD_ROOMS } from "../../support/maps.ts";
import { faultsOf, holdsRcl8 } from "../../support/plan-rules.ts";
import { range, scenario } from "../../support/scenario.ts";

const planner = await loadPlanner();

scenario("each awkward real room gets a legal, connected, whole plan", { map: AWKWARD_MAP }, (world) => {
  assert.deepEqual(world.claimableRooms(), AWKWARD_ROOMS);
  for (const room of AWKWARD_ROOMS) {
    const bare = plotOf(world, room);
    for (const plot of [bare, withSpawn(bare, chooseStartTile(world, room))]) {
      const plan = planner(plot);
      assert.deepEqual(faultsOf(plot, plan), []);
      assert.ok(holdsRcl8(plan), `${room} holds a whole base`);
    }
  }
});

scenario("no link is planned out of reach of its controller", { map: AWKWARD_MAP }, (world) => {
  const plot = withSpawn(plotOf(world, "E17N8"), { x: 10, y: 40 });
  assert.deepEqual(faultsOf(plot, planner(plot)), []);
});

scenario("a first spawn clears old walls round a source, before RCL2", { map: AWKWARD_MAP }, async (world) => {
  world.found("E4N8", { at: chooseStartTile(world, "E4N8") });
  const [source] = world.sources();
  for (const tile of world.freeTiles(source).filter((free) => range(free, source) === 1)) {
    // As the engine leaves a wall in a room below RCL2.
    world.addStructure("constructedWall", tile, { hits: 1000, hitsMax: 0 });
  }
  await world.until(() => world.get(source)!.energy! < source.energy!, 300);
  assert.doesNotMatch(world.bot.log, /cannot be reached/);
  assert.equal(world.bot.stats.faults.total, 0);
});
