import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask, stat } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const granted = (world: World, room: string) =>
  (world.bot.memory.qm_logistics as { data: { colonies: Record<string, { fleet: { granted: number } }> } } | undefined)
    ?.data.colonies[room]?.fleet.granted ?? 0;

/** Keeps the sources' containers fuller than any fleet can empty. */
function flood(world: World, room: string): () => void {
  const sources = world.sources(room);
  const containers = world
    .objects({ room, type: "container" })
    .filter(({ x, y }) => sources.some((source) => Math.abs(source.x - x) <= 1 && Math.abs(source.y - y) <= 1));
  return world.onTick(() => world.patch(containers, { store: { energy: 2000 } }));
}

scenario("a fleet that keeps up gets no more, and one that falls short gets one", async (world) => {
  await stageColony(world, "W7N3", { level: 4, storage: 20_000 });
  // A new remote source raises the computed need, and that is met before any evidence counts.
  await ask(world, `set("authority.remotes", "manual")`);
  await world.run(900);
  const haulers = () => world.bot.creeps().filter(({ name }) => String(name).startsWith("hauler"));
  const carry = () => haulers().reduce((sum, hauler) => sum + Number(hauler.storeCapacity), 0);
  await world.run(400, () => assert.equal(granted(world, "W7N3"), 0));

  const before = carry();
  flood(world, "W7N3");
  await world.until(() => stat(world, "rooms.W7N3.logistics.shortfall") > 0, 300);
  assert.match(await ask(world, "routes()"), /starved[^]*haulers are busy/);
  await world.until(() => granted(world, "W7N3") === 1, 150);
  await world.until(() => carry() > before, 400);
});

scenario("under pilot a need must last 25 ticks, and grants are 150 apart in all", { gcl: 2 }, async (world) => {
  const rooms = ["W7N3", "W8N3"];
  for (const room of rooms) await stageColony(world, room, { level: 4 });
  await ask(world, `preset("pilot")`);
  const grants: number[] = [];
  let [count, firstHauler] = [0, Infinity];
  for (const room of rooms) flood(world, room);
  await world.until(() => grants.length >= 3, {
    limit: 900,
    eachTick() {
      const now = granted(world, rooms[0]) + granted(world, rooms[1]);
      for (; count < now; count++) grants.push(world.time);
      count = now;
      // No lack counts until the protected hauler is at least in the spawn.
      if (world.bot.owned("creep").some(({ name }) => String(name).startsWith("hauler")))
        firstHauler = Math.min(firstHauler, world.time);
    },
  });
  assert.ok(grants[0] >= firstHauler + 25, `${firstHauler} ${grants}`);
  assert.ok(grants[1] - grants[0] >= 150 && grants[2] - grants[1] >= 150, `${grants}`);
});
