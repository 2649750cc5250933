import assert from "node:assert/strict";
import { planned, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { range, type RoomObject, scenario } from "../../support/scenario.ts";

scenario("a failing container, a weak rampart and worn lanes are repaired, and a stray road is not", async (world) => {
  await stageColony(world, "W7N3", { level: 5 });
  await planned(world);
  await world.run(200);
  const container = standing(world, "container").find((each) => range(each, world.sources()[0]) === 1)!;
  const [[rampart], lanes] = [standing(world, "rampart"), standing(world, "road").slice(0, 5)];
  const stray = world.addStructure("road", { x: 10, y: 28 }, { hits: 2000 });
  world.patch(container, { hits: 20_000 });
  world.patch(rampart, { hits: 900 });
  world.patch(lanes, { hits: 2000 });
  await world.until(async () => /critical/.test(await ask(world, "repairs()")), 26);
  const repairs = await ask(world, "repairs()");
  assert.match(repairs, new RegExp(`container +${container.x},${container.y} +critical`));
  assert.doesNotMatch(repairs, /10,28/);

  const hits = (structure: typeof stray) => world.get(structure)!.hits!;
  await world.until(
    () => hits(container) > 100_000 && hits(rampart) > 6000 && lanes.every((lane) => hits(lane) > 4000),
    1500,
  );
  assert.ok(hits(stray) <= 2000);
});

scenario("surplus raises the perimeter, and further beside a strong player or an enemy", async (world) => {
  const { plan } = await stageColony(world, "W7N3", { level: 8, storage: 100_000 });

  const goal = async () => {
    world.bot.globalReset();
    await world.run(30);
    const rows = [...(await ask(world, "repairs()")).matchAll(/^ *rampart +\S+ +normal +\d+ +(\d+)/gm)];
    return Math.max(0, ...rows.map(([, target]) => Number(target)));
  };
  await world.until(() => /the perimeter takes/.test(world.bot.log), 200);
  assert.equal(await goal(), 0, "nothing is raised before the reserve is full");
  world.patch(standing(world, "storage"), { store: { energy: 300_000 } });
  assert.equal(await goal(), 5_000_000);

  const rival = world.addPlayer("Rival");
  world.claim("W8N3", { level: 7, user: rival.id, safeMode: false });
  const scout = world.addCreep("move", { room: "W8N3", x: 25, y: 25 });
  await world.run(3);
  world.remove(scout);
  await world.run(50);
  assert.equal(await goal(), 10_000_000);
  await ask(world, 'player("Rival", "enemy")');
  assert.equal(await goal(), 20_000_000);
  const isRaised = (it: RoomObject) => it.hits! > 1_010_000 && plan.perimeter.some((tile) => range(tile, it) === 0);
  await world.until(() => standing(world, "rampart").some(isRaised), 1000);
});
