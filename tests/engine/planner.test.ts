import assert from "node:assert/strict";
import { BOT_ID } from "../../deploy/engine/stage.ts";
import { ALL_TILES, indexOf, stepsFrom } from "../../deploy/engine/terrain.ts";
import { loadPlanner, type Plan, type Plot } from "../../deploy/plan/planner.ts";
import { plotOf, withSpawn } from "../../deploy/plan/plots.ts";
import { faultsOf, holdsRcl8, towersShareBlast, weakestFire } from "../support/plan-rules.ts";
import { scenario, spawnTileProblem } from "../support/scenario.ts";

const planner = await loadPlanner();

/** The plot once the plan is built up to a level. */
function builtTo(level: number, plot: Plot, plan: Plan): Plot {
  const built = plan.slots.filter((slot) => slot.level <= level && (slot.type !== "road" || level >= 4));
  const owned = built.map((slot) => ({
    ...slot,
    hitsMax: 1,
    user: ["road", "container"].includes(slot.type) ? null : BOT_ID,
  }));
  return { ...plot, objects: [...plot.objects, ...owned] };
}

scenario("every claimable stock room gets a legal, connected plan", (world, context) => {
  const plans = world.claimableRooms().map((room) => ({ room, plan: planner(plotOf(world, room)) }));
  assert.equal(plans.length, 72);
  assert.deepEqual(
    plans.flatMap(({ room, plan }) => faultsOf(plotOf(world, room), plan)),
    [],
  );
  for (const { room, plan } of plans) assert.equal(plan.whole, holdsRcl8(plan), room);

  const twoSources = plans.filter(({ room }) => world.sources(room).length === 2);
  const whole = twoSources.filter(({ plan }) => holdsRcl8(plan));
  context.diagnostic(`${whole.length} of ${twoSources.length} two-source rooms hold a whole RCL8 base`);
  assert.ok(whole.length >= 0.9 * twoSources.length);

  const lines = plans.map(({ plan }) => plan.perimeter.length).toSorted((a, b) => a - b);
  const exposed = plans.filter(({ plan }) => plan.flaws.some(({ code }) => code === "Exposed")).map(({ room }) => room);
  context.diagnostic(
    `perimeters of ${lines[0]} to ${lines.at(-1)} ramparts, median ${lines[36]}; exposed: ${exposed.join(" ") || "none"}`,
  );

  const fire = plans.map(({ plan }) => weakestFire(plan)).toSorted((a, b) => a - b);
  context.diagnostic(`towers deal ${fire[0]} to ${fire.at(-1)} on the weakest tile, median ${fire[36]}`);
  assert.ok(fire[0] >= 1800, "towers deal at least half of their most on every tile of every line");
  assert.deepEqual(
    plans.filter(({ plan }) => towersShareBlast(plan)).map(({ room }) => room),
    [],
  );
});

scenario("nothing is planned on a room's second mineral", (world) => {
  const bare = plotOf(world, "W7N3");
  const { x, y } = planner(bare).slots.find(({ type }) => type === "storage")!;
  const plot = { ...bare, objects: [...bare.objects, { type: "mineral", x, y }] };
  assert.deepEqual(faultsOf(plot, planner(plot)), []);
  assert.ok(planner(plot).slots.every((slot) => slot.x !== x || slot.y !== y));
});

scenario("a first spawn on any tile is kept, and gets a legal, connected plan", (world) => {
  const faults = world.claimableRooms().flatMap((room, index) => {
    const walkable = [...stepsFrom(world.terrain(room), world.controller(room)).keys()].map((tile) => ALL_TILES[tile]);
    const objects = world.objects({ room });
    const tiles = walkable.filter((tile) => !spawnTileProblem(world.terrain(room), objects, tile));
    // From beside the controller to the far end of the room.
    const at = tiles[Math.floor((tiles.length - 1) * ((index % 9) / 8) ** 3)];
    const plot = withSpawn(plotOf(world, room), at);
    const plan = planner(plot);
    assert.deepEqual(plan.firstSpawn, at);
    return faultsOf(plot, plan).map((fault) => `${fault} (spawn at ${at.x},${at.y})`);
  });
  assert.equal(faults.join("\n"), "");
});

scenario("a half-built base that is planned again keeps all that stands, and stays whole", (world) => {
  const key = (slot: Plan["slots"][0]) => `${slot.type} ${indexOf(slot)}`;
  const faults = world.claimableRooms().flatMap((room, index) => {
    const [level, first] = [3 + (index % 6), planner(plotOf(world, room))];
    const plot = builtTo(level, plotOf(world, room), first);
    const second = planner(plot);
    const kept = new Set(second.slots.map(key));
    const lost = first.slots.filter((slot) => slot.level <= level && slot.type !== "road" && !kept.has(key(slot)));
    return [
      ...faultsOf(plot, second),
      ...lost.map(({ type, x, y }) => `${room}: drops the ${type} at ${x},${y}`),
      ...second.flaws.filter(({ code }) => code !== "LooseExtensions").map(({ text }) => `${room}: ${text}`),
    ].map((fault) => `${fault} (RCL${level})`);
  });
  assert.equal(faults.join("\n"), "");
});
