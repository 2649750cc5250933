import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { enlist, held } from "../../support/crew.ts";
import { scenario } from "../../support/scenario.ts";

const prelude = `
  globalThis.reads = 0;
  const store = Object.getOwnPropertyDescriptor(Ruin.prototype, "store").get;
  const counted = { get() { reads++; return store.call(this); } };
  beforeLoop(() => Game.rooms.W7N3.find(FIND_RUINS).forEach((ruin) => Object.defineProperty(ruin, "store", counted)));`;

scenario("a ruin is emptied, and an empty one is not read again", { prelude }, async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4, rampartHits: 0 });
  const [first, ...tiles] = world.freeTiles(spawn).slice(0, 41);
  enlist(world, "hauler", "4 carry, 4 move", first);
  const ruin = { structure: { id: "gone", type: "extension", hits: 0, hitsMax: 1000 }, decayTime: 500_000 };
  const ruins = tiles.map((tile, index) => world.add("ruin", tile, { ...ruin, store: index === 0 ? { H: 100 } : {} }));
  await world.until(() => held(world.get(ruins[0]), "H") === 0, 200);
  await world.run(30);
  const reads = world.bot.evaluate("reads");
  await world.run(50);
  assert.equal(world.bot.evaluate("reads"), reads);
});
