import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { ask, stat } from "../../../support/operator.ts";
import { remotes } from "../../../support/outside.ts";
import { addDeposit, scenario } from "../../../support/scenario.ts";

scenario("the race: RCL3 by 2,700, RCL4 by 5,600 and RCL5 by 13,300, on a full bucket", async (world, context) => {
  world.found("W7N3", { at: { x: 33, y: 11 } });
  world.onTick(() => assert.ok(world.bot.bucket >= 5000));
  for (const [level, due] of [
    [3, 2700],
    [4, 5600],
    [5, 13_300],
  ]) {
    await world.until(() => world.controller().level === level, due - world.time);
    context.diagnostic(`RCL${level} at ${world.time - 1}`);
  }
});

scenario(
  "with more sources than fit, the best are worked, none flaps, and each nets its estimate",
  async (world, context) => {
    await stageColony(world, "W7N3", { level: 4, storage: 30_000 });
    // Levelling up and building would change the envelope and the estimates.
    await ask(world, 'set("remotes.paybackTicks", 1000)');
    world.onTick(() => world.patch(world.controller(), { progress: 0 }));
    await world.run(3000);
    const changes = () => ["admissions", "displacements"].map((key) => stat(world, `rooms.W7N3.allocation.${key}`));
    const before = changes();
    await world.run(5000);
    assert.deepEqual(changes(), before);
    assert.match(await ask(world, 'why("remote")'), /better missions leave/);
    const settled = remotes(world).filter(({ lifecycle }) => lifecycle === "active");
    context.diagnostic(settled.map(({ measured, estimate }) => `${measured} of ${estimate}`).join(", "));
    assert.ok(settled.length >= 4);
    for (const { measured = 0, estimate } of settled) assert.ok(Math.abs(measured / estimate - 1) <= 0.2);
  },
);

scenario("under pilot there is one adjacent remote room and one deposit at most", async (world) => {
  await stageColony(world, "W1N1", { level: 6, storage: 150_000 });
  for (const room of ["W0N1", "W1N0"]) addDeposit(world, room);
  await ask(world, 'preset("pilot")');
  const [rooms, live] = [new Set<string>(), new Set<number>()];
  await world.run(20);
  await world.run(4000, () => {
    if (world.time % 10 !== 0) return;
    live.add(stat(world, "deposits.live"));
    for (const { room } of remotes(world)) rooms.add(room);
    assert.ok(stat(world, "rooms.W1N1.remotes.rooms") <= 1);
  });
  assert.deepEqual([...live].sort(), [0, 1]);
  assert.ok(rooms.size > 0 && [...rooms].every((room) => ["W2N1", "W1N2"].includes(room)));
});
