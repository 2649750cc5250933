import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { range, routeStats, sourceRoute } from "../../support/routes.ts";
import { type RoomObject, scenario, type World } from "../../support/scenario.ts";

const NOTICE = 50;

/** Takes a structure away without letting builders put it back before the test does. */
async function destroy(world: World, structure: RoomObject): Promise<() => void> {
  await ask(world, `set("authority.construction", "manual")`);
  world.remove(structure);
  const { x, y } = structure;
  return () => void world.addStructure(structure.type, { x, y });
}

function reads(world: World, name: string, wanted: { state?: string; support?: string }, limit = NOTICE) {
  const holds = () => Object.entries(wanted).every(([key, value]) => routeStats(world, name)[key as "state"] === value);
  return world.until(holds, { limit, what: `${name} to read ${JSON.stringify(wanted)}` });
}

async function carries(world: World, name: string, amount: number): Promise<void> {
  const before = routeStats(world, name).delivered;
  const what = `${name} to carry ${amount}`;
  await world.until(() => routeStats(world, name).delivered >= before + amount, { limit: 400, what });
}

scenario("a route tells of a lost link, a lost container and a blocked road, and of their return", async (world) => {
  await stageColony(world, "W7N3", { level: 6, rampartHits: 0 });
  const beside = (source: RoomObject, type: string) =>
    world.objects({ room: "W7N3", type }).find((o) => range(o, source) <= 2);
  const source = world.sources().find((candidate) => beside(candidate, "link"))!;
  const [walk, beam, id] = [`in_${source._id}`, `in_${source._id}_link`, sourceRoute(source)];
  await world.run(20);
  await carries(world, beam, 500);
  // What the first harvester dropped must be hauled away first.
  await world.until(
    async () => /standby.*\nReason: links carry the flow/.test(await ask(world, `route("${id}")`)),
    600,
  );

  const rebuildLink = await destroy(world, beside(source, "link")!);
  await reads(world, beam, { state: "blocked", support: "blocked" });
  const told = await ask(world, `route("${id}-by-link")`);
  assert.match(told, new RegExp(`its link at .* is gone.*\\nFallback: ${id}\\n`));
  await carries(world, walk, 1000);
  await reads(world, walk, { state: "moving", support: "full" }, 100);
  assert.match(await ask(world, `route("${id}")`), /tookOver/);

  const rebuildContainer = await destroy(world, beside(source, "container")!);
  await reads(world, walk, { support: "degraded" });
  assert.match(await ask(world, `route("${id}")`), /its container at .* is gone/);
  await carries(world, walk, 1000);
  rebuildContainer();
  await reads(world, walk, { support: "full" });

  const roads = world.objects({ room: "W7N3", type: "road" }).filter((road) => range(road, source) === 4);
  const walls = roads.map(({ x, y }) => world.addStructure("constructedWall", { x, y }));
  await world.until(() => routeStats(world, walk).support !== "full", NOTICE);
  assert.match(await ask(world, `route("${id}")`), /its way is obstructed at|rerouted/);
  await carries(world, walk, 1000);
  world.remove(walls);
  await reads(world, walk, { support: "full" }, 2 * NOTICE);

  const ring = world.freeTiles(source).filter((tile) => range(tile, source) === 3);
  const lanes = world.objects({ room: "W7N3", type: "road" }).filter((road) => range(road, source) === 3);
  const prison = [...ring, ...lanes].map(({ x, y }) => world.addStructure("constructedWall", { x, y }));
  await reads(world, walk, { state: "blocked", support: "blocked" });
  assert.match(await ask(world, `route("${id}")`), /no way leads to/);
  world.remove(prison);

  rebuildLink();
  await reads(world, beam, { support: "full" });
  await carries(world, beam, 500);
  assert.match(await ask(world, `route("${id}-by-link")`), /blocked .*Lost\nreopened/);
});

scenario("the console lists routes, names the near ids for a wrong one, and draws them", async (world) => {
  await stageColony(world, "W7N3", { level: 4 });
  await world.run(300);
  const id = sourceRoute(world.sources()[0]);
  assert.match(await ask(world, "routes()"), new RegExp(`${id} +active`));
  assert.match(await ask(world, `route("controler")`), /nearest: W7N3-hub-to-controller,.*not "controler"/);
  assert.match(await ask(world, "route(7)"), /id must be an id that debug.routes lists, not 7/);
  await ask(world, `set("visuals.routes", true)`);
  await world.run();
  assert.match(JSON.stringify(world.bot.visuals("W7N3")), /moving \d/);

  const before = routeStats(world, "out_supply").delivered;
  await world.run(50);
  world.bot.editMemory((memory) => {
    const routes = (memory.qm_network as { data: Record<string, unknown[][]> }).data.W7N3;
    (routes.find((route) => route[0] === "supply")![3] as number[][])[0][0] = 99;
  });
  world.bot.globalReset();
  await world.run(15);
  assert.ok(before > 0 && routeStats(world, "out_supply").delivered >= before);
  assert.equal(world.bot.memory.qm_aside, undefined);
});
