import assert from "node:assert/strict";
import { ask, holdBucket } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

scenario("the dashboard is off by default, and shows the budget and the colony", async (world) => {
  world.found("W7N3", { level: 2 });
  holdBucket(world, () => 4000);
  await world.run(5);
  assert.deepEqual(world.bot.visuals("W7N3"), []);

  await ask(world, 'set("visuals.dashboard", true)');
  await world.run();
  const texts = world.bot.visuals("W7N3").flatMap(({ text }) => text ?? []);
  for (const line of ["recovery, constrained, brief horizon", "bucket 4000/10000", "leases 0/0", "RCL2 0/45000"]) {
    assert.ok(texts.includes(line), `${line} is not among ${texts.join("; ")}`);
  }
});
