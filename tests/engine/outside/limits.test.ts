// Limits that the game sets on claiming and on travel, and their ends.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew, enlist, stayHome } from "../../support/crew.ts";
import { ask } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const [PARENT, TARGET] = ["W7N3", "W7N4"];
const DAY = 24 * 3600 * 1000;

async function stageParent(world: World): Promise<void> {
  await stageColony(world, PARENT, { level: 4, rampartHits: 0 });
  enlist(world, "scout", "move", world.freeTiles(world.controller(TARGET)).at(9)!);
  world.onTick(() => world.fillEnergy());
}

const isOurs = (world: World) => world.controller(TARGET).user === world.bot.id;

scenario(
  "with GCL spent on another shard, one claimer finds that out, and no more follow",
  { gcl: 2 },
  async (world) => {
    await stageParent(world);
    // The game counts the account's rooms on all shards in this list.
    world.bot.patch({ rooms: [PARENT, "E50S50"] });
    await stayHome(world);
    await ask(world, `colonize("${TARGET}")`);
    const controller = world.controller(TARGET);
    const isThere = () =>
      crew(world, "claimer", TARGET).some(({ x, y }) => Math.hypot(x - controller.x, y - controller.y) < 2);
    await world.until(isThere, 500);
    await world.run(2);
    world.remove(crew(world, "claimer"));
    world.bot.globalReset();
    await world.run(100);
    assert.deepEqual(crew(world, "claimer"), []);
    assert.match(await ask(world, `why("expand")`), /rooms on other shards use up GCL 2/);

    world.bot.configure({ gcl: 3 });
    await world.until(() => isOurs(world), 400);
  },
);

scenario("no claimer is made against a novice area's limit", { gcl: 5, cpu: 60 }, async (world) => {
  await stageParent(world);
  for (const room of ["W2N5", "W1N1"]) world.found(room);
  for (const room of [PARENT, TARGET]) world.patchRoom(room, { novice: Date.now() + DAY });
  await stayHome(world);
  assert.match(await ask(world, `colonize("${TARGET}", "${PARENT}")`), /novice area only while holding under 3 rooms/);
  await world.run(80);
  assert.deepEqual(crew(world, "claimer"), []);

  for (const room of [PARENT, TARGET]) world.patchRoom(room, { novice: 0 });
  await world.until(() => crew(world, "claimer").length > 0, 200);
});

// The harness can change a status only with a global reset, which would hide a stale one.
const prelude = `beforeLoop(() => {
  const read = Game.map.getRoomStatus;
  Game.map.getRoomStatus = (room) => (room === "${PARENT}" && !globalThis.hasOpened ? { status: "respawn", timestamp: 1 } : read(room));
});`;

scenario("when a respawn area opens, the rooms beyond it can be reached", { prelude }, async (world) => {
  world.found(PARENT);
  await world.run(5);
  assert.match(await ask(world, `colonize("${TARGET}")`), /no safe way/);
  world.bot.evaluate("globalThis.hasOpened = true");
  await world.run(500);
  assert.match(await ask(world, `colonize("${TARGET}")`), /will colonise W7N4/);
  await world.until(() => world.bot.creeps().some(({ room }) => room !== PARENT), 500);
});
