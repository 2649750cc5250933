import assert from "node:assert/strict";
import { assertAllStand, standing } from "../../../support/base.ts";
import { stageColony } from "../../../support/colony.ts";
import { inRangeFromOutside } from "../../../support/plan-rules.ts";
import { range, type RoomObject, scenario } from "../../../support/scenario.ts";

scenario("the colony's own workers raise the perimeter to its target, and lose no rampart", async (world, context) => {
  await stageColony(world, "W7N3", { level: 5, storage: 60_000, without: ["perimeter"] });
  const built = new Map<string, RoomObject>();
  world.onTick(() => standing(world, "rampart").forEach((rampart) => built.set(rampart._id, rampart)));
  const things = world.objects({ room: world.home });
  const isClosed = () => inRangeFromOutside(world.terrain(), standing(world, "rampart"), things).length === 0;
  const closed = await world.until(() => world.time % 50 === 0 && isClosed(), 4000);
  await world.until(() => standing(world, "rampart").every(({ hits }) => hits! >= 39_000), 8000);
  context.diagnostic(`closed in ${closed} ticks; all ${built.size} ramparts near their target by tick ${world.time}`);
  assertAllStand(world, [...built.values()]);
});

scenario("a Storage outlasts a nuke from its everyday rampart, and the colony recovers", async (world, context) => {
  await stageColony(world, "W7N3", { level: 6, storage: 80_000 });
  const [storage, spawn] = ["storage", "spawn"].map((type) => standing(world, type)[0]);
  const at = { x: 2 * storage.x - spawn.x, y: 2 * storage.y - spawn.y };
  assert.deepEqual([range(at, storage), range(at, spawn)], [2, 4]);
  const [terminal] = standing(world, "terminal");
  const nuke = world.add("nuke", at, { landTime: world.time + 5000, launchRoomName: "W1N1" });
  await world.run(4990);
  const hits = [storage, terminal].map((s) => standing(world, "rampart").find((r) => range(r, s) === 0)?.hits);
  context.diagnostic(`the ramparts of Storage and terminal have ${hits.join(" and ")} hits`);
  await world.until(() => !world.get(nuke), 20);
  assertAllStand(world, [storage, spawn]);
  const left = standing(world, "extension").length;
  assert.ok(left < 40, "the nuke took extensions");
  await world.until(() => standing(world, "extension").length > left, 1500);
});
