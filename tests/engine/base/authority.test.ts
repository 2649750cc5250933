import assert from "node:assert/strict";
import { assertAllStand, offered, planned, sites, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const placeOf = (id: string) => id.split("-").slice(1, 4).join(" ");
const open = (world: World) => sites(world).map(({ structureType, x, y }) => `${structureType} ${x} ${y}`);

/** A colony that has just reached a level, under manual authority. */
async function manualColony(world: World, level: number): Promise<void> {
  await stageColony(world, "W7N3", { level, built: level - 1 });
  await world.run();
  await ask(world, 'set("authority.construction", "manual")');
  await planned(world);
}

scenario("under manual authority only what is approved is placed", async (world) => {
  await manualColony(world, 4);
  await world.run(250);
  assert.deepEqual(open(world), []);
  assert.match(await ask(world, 'why("build")'), /authority.construction is manual, and 11 items wait for approval/);

  const id = (await offered(world))[3];
  assert.match(await ask(world, `approve(" ${id.toLowerCase()} ")`), /Approved/);
  world.bot.globalReset();
  await world.run(15);
  assert.deepEqual(open(world), [placeOf(id)]);
  world.finishSites();
  await world.run(150);
  assert.deepEqual(open(world), []);
});

scenario("a stale approval places nothing and says what changed", async (world) => {
  await manualColony(world, 4);
  const [built, blocked, superseded] = (await offered(world)).filter((id) => id.includes("-extension-"));
  const tileOf = (id: string) => ({ x: Number(id.split("-")[2]), y: Number(id.split("-")[3]) });
  world.addStructure("extension", tileOf(built));
  world.addStructure("constructedWall", tileOf(blocked));
  assert.match(await ask(world, `approve("${built}")`), /Refused: stale: extension-\d+-\d+ is already built/);
  assert.match(await ask(world, `approve("${blocked}")`), /Refused: stale: .* is now blocked by a constructedWall/);
  assert.match(await ask(world, 'approve("all")'), /Refused: that is not an id/);

  await ask(world, "replan()");
  await world.until(() => world.bot.log.match(/planned around/g)?.length === 2, 100);
  assert.match(await ask(world, `approve("${superseded}")`), /Refused: stale: the plan.* has changed/);
  await world.run(120);
  assert.deepEqual(open(world), []);
});

scenario("an approval that waits for the quota is checked again before it is placed", async (world) => {
  await manualColony(world, 4);
  const far = world.freeTiles({ x: 25, y: 25, room: "W8N3" }).slice(0, 100);
  const quota = far.map((tile) => world.addSite("road", tile));
  const [id] = await offered(world);
  assert.match(await ask(world, `approve("${id}")`), /Approved/);
  await world.run(20);
  world.setLevel(3);
  world.remove(quota);
  await world.run(120);
  assert.deepEqual(open(world), []);
  assert.match(world.bot.log, new RegExp(`the approval of ${id} is dropped as stale`));
});

scenario("switching to manual leaves open sites, and the operator's own site always stays", async (world) => {
  await stageColony(world, "W7N3", { level: 3, built: 2 });
  const own = world.addSite("constructedWall", { x: 10, y: 28 });
  await world.until(() => sites(world).length > 1, 200);
  const before = sites(world);
  await ask(world, 'set("authority.construction", "manual")');
  await world.run(30);
  assertAllStand(world, [own, ...before.filter(({ structureType }) => structureType === "tower")]);
});

scenario("a site of the bot's that no plan wants any more is removed", async (world) => {
  await stageColony(world, "W7N3", { level: 4, rampartHits: 0 });
  await world.until(() => sites(world, "rampart").length > 0, 600);
  const [storage] = standing(world, "storage");
  const site = sites(world, "rampart").find(({ x, y }) => x === storage.x && y === storage.y)!;
  world.remove(storage);
  await world.until(() => !world.get(site), 30);
  assert.deepEqual(
    standing(world, "rampart").filter(({ x, y }) => x === storage.x && y === storage.y),
    [],
  );
});

scenario("demolish destroys what is named, and never the last spawn", async (world) => {
  await stageColony(world, "W7N3", { level: 7 });
  await world.run(2);
  const [first, second] = standing(world, "spawn").map(({ x, y }) => `demolish("spawn", ${x}, ${y})`);
  assert.match(await ask(world, 'demolish("tower", 1, 1)'), /Refused: no tower stands at 1,1/);
  assert.match(await ask(world, 'demolish("castle", 1, 1)'), /Refused: type must be one of spawn, extension/);
  assert.match(await ask(world, `${first} + debug.${second}`), /is demolished[^]*already goes in this tick/);
  assert.match(await ask(world, second), /Refused: that is the colony's last spawn/);
  assert.equal(standing(world, "spawn").length, 1);
});
