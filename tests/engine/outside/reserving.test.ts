// W1N1 has two remote sources within reach, so its spawn has time to spare. The one in W2N1 is far.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { remotes } from "../../support/outside.ts";
import { scenario } from "../../support/scenario.ts";

scenario("a far source is reserved while spawn time is spare, and worked bare once it is scarce", async (world) => {
  await stageColony(world, "W1N1", { level: 3 });
  const isAdmitted = () => remotes(world).some(({ room, lifecycle }) => room === "W2N1" && lifecycle !== "candidate");
  await world.until(isAdmitted, { limit: 1000, eachTick: () => world.fillEnergy() });
  assert.match(await ask(world, "remotes()"), /W2N1 repays a reserver/);

  await ask(world, 'set("allocator.spawnShare", 0.35)');
  await world.run(30);
  assert.ok(isAdmitted());
  assert.doesNotMatch(await ask(world, "remotes()"), /W2N1 repays a reserver/);
});
