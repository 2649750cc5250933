// A first spawn may stand far from where the plan has room for extensions.
import assert from "node:assert/strict";
import { enlist, held, stayHome } from "../../support/crew.ts";
import { scenario } from "../../support/scenario.ts";

const EXTENSIONS = [
  [14, 13],
  [15, 13],
  [16, 13],
  [15, 14],
  [17, 14],
];

scenario("loaded haulers at the spawn fill extensions that lie beyond a swamp and a wall", async (world, context) => {
  const spawn = world.found("W2N8", { at: { x: 32, y: 6 }, level: 2 });
  const extensions = EXTENSIONS.map(([x, y]) => world.addStructure("extension", { x, y })._id);
  await stayHome(world);
  for (const place of world.freeTiles(spawn).slice(0, 12))
    enlist(world, "hauler", "3 carry, 3 move", place, { store: { energy: 150 } });
  // A spawn that is kept busy makes no upgrader, so the haulers have nowhere else to go.
  const occupy = () =>
    world.patch(spawn, { store: { energy: 300 }, spawning: { name: "x", needTime: 9, spawnTime: 1e6 } });
  occupy();
  const isFilled = () => extensions.every((_id) => held(world.objects({ _id })[0]) === 50);
  const ticks = await world.until(isFilled, { limit: 300, eachTick: occupy });
  context.diagnostic(`filled in ${ticks} ticks`);
  assert.ok(ticks <= 50, `${ticks} ticks for a walk of about 25`);
});
