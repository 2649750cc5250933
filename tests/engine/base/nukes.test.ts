import assert from "node:assert/strict";
import { assertAllStand, planned, sites, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { blastOn, critical, launch, rampartOn } from "../../support/nukes.ts";
import { range, scenario } from "../../support/scenario.ts";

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
  await world.until(
    async () => /defenses wait, since the colony is short of energy/.test(await ask(world, 'why("build")')),
    600,
  );
  world.remove(sites(world, "rampart"));
  launch(world, spawn, 50_000);
  await world.until(() => sites(world, "rampart").some((site) => range(site, spawn) === 0), 120);
  assert.ok(sites(world, "rampart").every((site) => range(site, spawn) <= 2));
});

scenario(
  "two nukes in a row: shields are finished, creeps wait next door and return, and losses are rebuilt",
  async (world) => {
    await stageColony(world, "W7N3", { level: 8, storage: 300_000 });
    const [[storage], [factory], kept] = [standing(world, "storage"), standing(world, "factory"), critical(world)];
    const nukes = [launch(world, storage, 700), launch(world, storage, 730)];
    for (const it of kept.filter((each) => blastOn(each, nukes) > 0))
      world.patch(rampartOn(world, it), { hits: blastOn(it, nukes) - 30_000 });
    await planned(world);
    assert.match(await ask(world, "repairs()"), /the rampart on the tower at \S+ goes to 10020000 hits/);
    assert.match(await ask(world, "repairs()"), /the factory at \S+ will be rebuilt: .* its loss costs 100000/);

    await world.run(670 - world.time);
    assert.match(
      await ask(world, 'why("spawn")'),
      /a nuke lands in \d+ ticks, before the creep could be born|Nothing is due/,
    );
    const creeps = world.bot.creeps();
    assert.ok(creeps.length >= 6 && creeps.every((creep) => !creep.spawning));
    await world.until(() => !world.get(nukes[1]), 100);
    assertAllStand(world, [...kept, ...creeps]);
    assert.equal(world.get(factory), undefined);

    const [harvesters, extensions] = [
      creeps.filter(({ name }) => name!.startsWith("harvester")),
      standing(world, "extension"),
    ];
    const isAtWork = () =>
      world.sources().every((source) => harvesters.some((it) => range(world.get(it)!, source) === 1));
    await world.until(isAtWork, 150);
    assert.ok(extensions.length < 60 && sites(world, "extension").length > 0);
    assert.equal(world.bot.stats.faults.total, 0);
  },
);

scenario("what costs less to shield than to lose gets a rampart, after all that is critical", async (world) => {
  await stageColony(world, "W7N3", { level: 8, storage: 500_000 });
  const [[storage], [factory]] = [standing(world, "storage"), standing(world, "factory")];
  launch(world, storage, 50_000);
  await world.until(() => (rampartOn(world, factory)?.hits ?? 0) > 1000, 1000);
  const repairs = await ask(world, "repairs()");
  assert.match(repairs, /shields get \d\d\.\d energy a tick/);
  const order = [...repairs.matchAll(/the rampart on the (\w+) at/g)].map(([, type]) => type);
  assert.match(order.join(" "), /storage terminal spawn spawn tower (powerSpawn|nuker|factory)/);
  assert.ok(order.includes("factory") && !order.includes("extension"));
});
