import assert from "node:assert/strict";
import { assertAllStand, planned, sites, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { range, scenario, type Tile, type World } from "../../support/scenario.ts";

const launch = (world: World, { x, y }: Tile, ticks: number) =>
  world.add("nuke", { x, y }, { landTime: world.time + ticks, launchRoomName: "W1N1" });
const rampartOn = (world: World, tile: Tile) =>
  standing(world, "rampart").find((rampart) => range(rampart, tile) === 0)!;

scenario(
  "the rampart under a nuke is raised and saves its spawn; one that cannot be finished gets nothing",
  async (world) => {
    const { spawn } = await stageColony(world, "W7N3", { level: 6, storage: 100_000 });
    const [storage] = standing(world, "storage");
    // The spawn is two tiles from the Storage, so a nuke on the Storage does it half the damage.
    world.patch(rampartOn(world, spawn), { hits: 4_750_000 });
    const nuke = launch(world, storage, 1000);
    await planned(world);
    const repairs = await ask(world, "repairs()");
    assert.match(repairs, /the rampart on the spawn at \S+ goes to 5020000 hits/);
    assert.match(repairs, /the storage at \S+ cannot be saved: its rampart needs \d+ energy, more than can be spent/);

    await world.run(900);
    assert.ok(rampartOn(world, storage).hits! <= 100_000);
    await world.until(() => !world.get(nuke), 100);
    assertAllStand(world, [spawn]);
    assert.equal(world.get(storage), undefined);
  },
);

scenario("a level too low, or too little energy, is given as the reason", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4, storage: 5000 });
  launch(world, spawn, 4000);
  await planned(world);
  assert.match(
    await ask(world, "repairs()"),
    /spawn at \S+ cannot be saved: .* 10020000 hits, and this level allows 3000000/,
  );
  world.setLevel(6);
  world.patch(standing(world, "rampart"), { hitsMax: 30_000_000 });
  await world.run(30);
  assert.match(
    await ask(world, "repairs()"),
    /spawn at \S+ cannot be saved: its rampart needs \d+ energy, and stock and income leave/,
  );
});

scenario("a rampart under a nuke is placed without permission to spend", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 5, storage: 0, rampartHits: 0 });
  world.onTick(() => world.patch(standing(world, "storage"), { store: { energy: 0 } }));
  await world.until(async () => /defenses wait for permission to spend/.test(await ask(world, 'why("build")')), 600);
  world.remove(sites(world, "rampart"));
  launch(world, spawn, 50_000);
  await world.until(() => sites(world, "rampart").some((site) => range(site, spawn) === 0), 120);
  assert.ok(sites(world, "rampart").every((site) => range(site, spawn) <= 2));
});
