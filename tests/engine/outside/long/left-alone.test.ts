// Rooms that the bot keeps out of: those that the operator avoids, and an ally's remotes.
import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { ask } from "../../../support/operator.ts";
import { remotes } from "../../../support/outside.ts";
import { scenario, type World } from "../../../support/scenario.ts";

const active = (world: World) => remotes(world).filter(({ lifecycle }) => lifecycle === "active");

async function bestRemote(world: World): Promise<string> {
  await stageColony(world, "W7N3", { level: 4 });
  await ask(world, 'set("sign.text", "ours")');
  await world.until(() => new Set(active(world).map(({ room }) => room)).size >= 2, {
    limit: 2000,
    eachTick: () => world.fillEnergy(),
  });
  const best = active(world).toSorted((one, other) => other.estimate - one.estimate)[0].room;
  await world.until(() => (world.controller(best).sign as { text: string } | undefined)?.text === "ours", 600);
  return best;
}

scenario("the best remote is left within 300 ticks once it is avoided, and never entered again", async (world) => {
  const room = await bestRemote(world);
  const [start, before] = [world.time, world.bot.creeps(room).length];
  assert.ok(before > 0);
  await ask(world, `avoid("${room}")`);
  await world.until(() => world.bot.creeps(room).length === 0, 300);
  console.log(`${before} creeps left ${room} in ${world.time - start} ticks`);
  const stop = world.onTick(() =>
    assert.deepEqual(
      world.bot.creeps(room).map(({ name }) => name),
      [],
    ),
  );
  for (let resets = 0; resets < 3; resets++) {
    await world.run(600);
    assert.doesNotMatch(await ask(world, "creeps()"), /(harvester|reserver) .* idle/);
    world.bot.globalReset();
  }
  stop();
  assert.deepEqual(world.bot.owned("constructionSite", room), []);
  assert.ok(active(world).length > 0, "other remotes are still worked");

  await ask(world, `avoid("${room}", false)`);
  await world.until(() => world.bot.creeps(room).length > 0, 1500);
});

scenario("an ally's remote is left alone after its reservation has lapsed", { gcl: 2 }, async (world) => {
  await stageColony(world, "W7N3", { level: 4 });
  const { id } = world.addPlayer("Alice");
  const rooms = ["W7N4", "W8N3", "W6N3", "W7N2"];
  for (const room of rooms) world.patch([world.controller(room)], { reservation: { user: id, endTime: 500 } });
  await ask(world, 'player("Alice", "friendly")');
  await world.until(() => world.time > 1000, { limit: 1000, eachTick: () => world.fillEnergy() });
  const seen = [...(await ask(world, 'why("remote")')).matchAll(/(W\dN\d)\b[^\n]*your ally "Alice" works/g)];
  assert.ok(seen.length > 0);
  assert.deepEqual(
    remotes(world).filter((it) => rooms.includes(it.room) && it.lifecycle !== "candidate"),
    [],
  );
  assert.match(await ask(world, 'colonize("W7N4")'), /^Refused: .*your ally "Alice" works that room/);
});
