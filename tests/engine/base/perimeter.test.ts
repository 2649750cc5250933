import assert from "node:assert/strict";
import { loadPlanner, type Plan } from "../../../deploy/plan/planner.ts";
import { plotOf } from "../../../deploy/plan/plots.ts";
import { buildAll, offered, planned, sites, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask, holdBucket, nextStats, stat } from "../../support/operator.ts";
import { BUILDINGS, CRITICAL, inRangeFromOutside } from "../../support/plan-rules.ts";
import { range, scenario, type Tile, type World } from "../../support/scenario.ts";

const isCut = (world: World) => /the perimeter takes/.test(world.bot.log);
const keys = (tiles: Tile[]) => tiles.map(({ x, y }) => `${x},${y}`).toSorted();

/** Stages a colony with no perimeter, and gives the plan that is drawn around it. */
async function stageUnfenced(world: World, room: string, level: number): Promise<Plan> {
  await stageColony(world, room, { level, without: ["perimeter"] });
  return (await loadPlanner())(plotOf(world, room));
}

function exposed(world: World): string[] {
  const barriers = [...standing(world, "rampart"), ...standing(world, "constructedWall")];
  return keys(inRangeFromOutside(world.terrain(), barriers, world.objects({ room: world.home })));
}

/** The ramparts that stand neither on a critical structure nor beside the controller. */
function outerRamparts(world: World): Tile[] {
  const critical = world.objects({ room: world.home, type: { $in: CRITICAL } });
  const isOuter = (tile: Tile) => range(tile, world.controller()) > 1 && critical.every((s) => range(s, tile) > 0);
  return standing(world, "rampart").filter(isOuter);
}

scenario("from RCL5 the perimeter is built, keeps attackers out of range, and a breach is closed", async (world) => {
  const plan = await stageUnfenced(world, "W7N3", 5);
  assert.notDeepEqual(exposed(world), []);
  await world.until(() => isCut(world), 200);
  await buildAll(world, 1000);
  assert.deepEqual(exposed(world), []);
  assert.deepEqual(keys(outerRamparts(world)), keys(plan.perimeter));
  const seats = world.freeTiles(world.controller()).filter((tile) => range(tile, world.controller()) === 1);
  assert.deepEqual(keys(seats), [], "every tile beside the controller has a rampart");

  const [breach] = standing(world, "rampart").filter((rampart) => range(rampart, plan.perimeter[0]) === 0);
  world.remove(breach);
  await nextStats(world);
  assert.equal(stat(world, "rooms.W7N3.layout.gaps"), 1);
  await world.until(() => keys(sites(world, "rampart")).includes(keys([breach])[0]), 30);
});

scenario(
  "the cut waits for a lease, takes several ticks, and ends under a reset in every other tick",
  { cpu: 300 },
  async (world) => {
    const plan = await stageUnfenced(world, "W8N3", 4);
    await planned(world);
    const release = holdBucket(world, () => 1000);
    await world.run(5);
    world.setLevel(5);
    await world.run(30);
    assert.ok(!world.bot.memory.qm_layout.W8N3?.cutting && !isCut(world));
    release();

    holdBucket(world, () => 10_000);
    await world.until(() => /"cutting":\{/.test(world.bot.rawMemory), 300);
    const ticks = await world.until(() => isCut(world), {
      limit: 100,
      eachTick: () => world.time % 2 || world.bot.globalReset(),
    });
    assert.ok(ticks > 2);
    assert.match(world.bot.log, new RegExp(`the perimeter takes ${plan.perimeter.length} ramparts`));
  },
);

scenario(
  "pilot ramparts only what is critical, and under manual authority the line waits for approval",
  async (world) => {
    const plan = await stageUnfenced(world, "W7N3", 5);
    await world.run();
    await ask(world, 'preset("pilot")');
    await buildAll(world, 600);
    assert.deepEqual([isCut(world), outerRamparts(world)], [false, []]);

    await ask(world, 'set("authority.construction", "manual")');
    await ask(world, 'preset("growth")');
    await world.until(() => isCut(world), 200);
    await world.run(20);
    assert.deepEqual(sites(world), []);
    const ids = await offered(world);
    assert.equal(ids.length, plan.perimeter.length);
    await ask(world, `approve("${ids[0]}")`);
    await world.until(() => sites(world, "rampart").length === 1, 15);
  },
);

scenario("the perimeter of an adopted base runs along the barriers that it has", async (world) => {
  const { plan } = await stageColony(world, "W8N3", { level: 5, without: ["perimeter"] });
  const storage = plan.slots.find(({ type }) => type === "storage")!;
  const isOnRing = (tile: Tile) => range(tile, storage) === 13;
  const [gap, ...walls] = world.freeTiles({ x: storage.x - 13, y: storage.y }).filter(isOnRing);
  const gates = world.objects({ room: world.home, hits: { $gt: 0 } }).filter(isOnRing);
  for (const tile of walls) world.addStructure("constructedWall", tile, { hits: 100_000 });
  for (const { x, y } of gates) world.addStructure("rampart", { x, y }, { hits: 100_000 });
  await world.until(() => isCut(world), 200);
  await buildAll(world, 1000);
  assert.deepEqual(exposed(world), []);
  assert.deepEqual(keys(outerRamparts(world)), keys([gap, ...gates]));
});

scenario("a spawn beside an exit is owned up to, and the rest of the base is enclosed", async (world) => {
  world.found("W8N3", { at: { x: 46, y: 30 }, level: 5 });
  await world.until(() => isCut(world), 200);
  assert.match(await ask(world, "plan()"), /out of range of 1 critical structures, such as the spawn at 46,30/);
  world.onTick(() => world.patch(standing(world, "storage"), { store: { energy: 100_000 } }));
  await buildAll(world, 1500);
  assert.deepEqual(exposed(world), ["46,30"]);
});

scenario("at RCL7 roads lead to the line, and what an archer outside could hit gets a rampart", async (world) => {
  const { plan } = await stageColony(world, "W7N3", { level: 7, built: 6, without: ["cover"], storage: 300_000 });
  const lacking = (type: string, tiles: Tile[]) =>
    keys(tiles).filter((key) => !keys(standing(world, type)).includes(key));
  const inRange = () =>
    inRangeFromOutside(world.terrain(), plan.perimeter, world.objects({ room: world.home }), BUILDINGS);
  assert.notDeepEqual(lacking("road", plan.perimeter), []);
  await world.until(() => isCut(world), 200);
  await buildAll(world, 1000);
  assert.deepEqual(lacking("road", plan.perimeter), []);
  assert.notDeepEqual(inRange(), []);
  assert.deepEqual(lacking("rampart", inRange()), []);
});

scenario("the bot plans nothing on a second mineral", async (world) => {
  const { x, y } = (await loadPlanner())(plotOf(world, "W7N3")).slots.find(({ type }) => type === "storage")!;
  world.add("mineral", { room: "W7N3", x, y }, { mineralType: "H", mineralAmount: 1000, density: 1 });
  world.found("W7N3", { at: { x: x + 2, y } });
  await planned(world);
  const { slots } = JSON.parse(world.bot.rawMemory).qm_layout.data.W7N3.plan as { slots: number[] };
  assert.ok(slots.length > 100 && slots.every((slot) => slot % 10_000 !== y * 50 + x));
});
