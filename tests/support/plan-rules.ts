// Judges a plan by the engine's own placement rules and by walking it. It shares no code with the planner.
import { engineFolder } from "../../deploy/cli/provision.ts";
import { C } from "../../deploy/engine/official/constants.ts";
import { Loader } from "../../deploy/engine/official/loader.ts";
import { ALL_TILES, around, groundAt, indexOf, isEdge, range } from "../../deploy/engine/terrain.ts";
import type { Tile } from "../../deploy/engine/types.ts";
import type { Plan, Plot, Slot, Thing } from "../../deploy/plan/planner.ts";

const engine = new Loader(engineFolder(), {
  globals: {},
  packages: { "~runtime-driver": () => ({ constants: C }) },
  edits: [],
});
const { checkConstructionSite } = engine.load<{
  checkConstructionSite(terrainOrObjects: string | object[], type: string, x: number, y: number): boolean;
}>("engine/dist/utils.js");

const BESIDE_STORAGE = ["road", "rampart", "container", "link", "tower"];
export const CRITICAL = ["spawn", "storage", "tower", "terminal"];
export const BUILDINGS = [...CRITICAL, "extension", "lab", "factory", "powerSpawn", "nuker", "observer"];
const NEVER_VISITED = ["road", "observer", "extractor", "link"];

const name = ({ type, x, y }: Tile & { type: string }) => `${type} at ${x},${y}`;
const slotsOf = (plan: Plan, type: string) => plan.slots.filter((slot) => slot.type === type);
const stands = (plot: Plot, slot: Slot) =>
  plot.objects.some((object) => object.type === slot.type && range(object, slot) === 0);

function reach(start: Tile, isOpen: (tile: Tile) => boolean): Set<number> {
  const reached = new Set(around(start, 1).filter(isOpen).map(indexOf));
  for (const index of reached) {
    // A creep on an exit leaves the room.
    if (!isEdge(ALL_TILES[index]))
      for (const next of around(ALL_TILES[index], 1).filter(isOpen)) reached.add(indexOf(next));
  }
  return reached;
}

function* illegal(plot: Plot, plan: Plan): Generator<string> {
  const objects: (Tile & { type: string })[] = [...plot.objects];
  for (const slot of plan.slots) {
    const { type, x, y, level } = slot;
    const others = objects.filter((object) => object.x === x && object.y === y);
    const isAllowed = [plot.terrain, others].every((ground) => checkConstructionSite(ground, type, x, y));
    if (!isAllowed && !stands(plot, slot)) yield `the game refuses the ${name(slot)}`;
    const count = slotsOf(plan, type).filter((other) => other.level <= level).length;
    if (count > C.CONTROLLER_STRUCTURES[type][level]) yield `RCL${level} does not allow the ${name(slot)}`;
    objects.push(slot);
  }
}

/** With all of it built, and a creep standing for good at each source and on the filler's tile. */
function* unreachable(plot: Plot, plan: Plan): Generator<string> {
  const sources = plot.objects.filter(({ type }) => type === "source");
  const [storage] = slotsOf(plan, "storage");
  const roads = new Set(slotsOf(plan, "road").map(indexOf));
  const posts = [
    ...slotsOf(plan, "container").filter((slot) => sources.some((source) => range(source, slot) === 1)),
    plan.filler ?? storage,
  ];
  const solid = [...plot.objects, ...plan.slots].filter(({ type }) => C.OBSTACLE_OBJECT_TYPES.includes(type));
  const blocked = new Set([...solid, ...posts.filter((post) => !roads.has(indexOf(post)))].map(indexOf));
  const isGround = (tile: Tile) => groundAt(plot.terrain, tile) !== "wall";
  const walked = reach(storage, (tile) => isGround(tile) && !blocked.has(indexOf(tile)));
  const paved = reach(storage, (tile) => roads.has(indexOf(tile)) && !blocked.has(indexOf(tile)));

  for (const slot of plan.slots.filter(({ type }) => !NEVER_VISITED.includes(type))) {
    if (!around(slot, 1).some((tile) => walked.has(indexOf(tile)))) yield `no way leads to the ${name(slot)}`;
    else if (!around(slot, 1).some((tile) => paved.has(indexOf(tile)))) yield `no road leads to the ${name(slot)}`;
  }
  for (const road of slotsOf(plan, "road"))
    if (!paved.has(indexOf(road)) && !stands(plot, road)) yield `the ${name(road)} is cut off`;
  if (sealsExit(plot, storage, blocked)) yield "the base seals off an exit";
}

/** A harvester is excused where it would stand in the way on whichever tile of its source it took. */
function sealsExit(plot: Plot, storage: Tile, blocked: Set<number>): boolean {
  const isGround = (tile: Tile) => groundAt(plot.terrain, tile) !== "wall";
  const exitsPast = (isBlocked: (tile: Tile) => boolean) =>
    [...reach(storage, (tile) => isGround(tile) && !isBlocked(tile))].filter((index) => isEdge(ALL_TILES[index]))
      .length;
  const all = exitsPast(() => false);
  if (exitsPast((tile) => blocked.has(indexOf(tile))) === all) return false;
  const excused = plot.objects
    .filter(({ type }) => type === "source")
    .map((source) => around(source, 1).filter((tile) => isGround(tile) && !isEdge(tile)))
    .filter((seats) => seats.every((seat) => exitsPast((tile) => range(tile, seat) === 0) < all))
    .flatMap((seats) => seats.map(indexOf));
  return exitsPast((tile) => blocked.has(indexOf(tile)) && !excused.includes(indexOf(tile))) < all;
}

function* misplaced(plot: Plot, plan: Plan): Generator<string> {
  const [[storage], labs] = [slotsOf(plan, "storage"), slotsOf(plan, "lab")];
  const beside = plan.slots.filter((slot) => range(slot, storage) === 1 && !stands(plot, slot));
  for (const slot of beside) if (!BESIDE_STORAGE.includes(slot.type)) yield `the ${name(slot)} crowds the Storage`;
  if (beside.filter(({ type }) => type === "tower").length > 1) yield "two towers crowd the Storage";
  if (labs.length === 10 && labs.slice(0, 2).some((input) => labs.some((lab) => range(lab, input) > 2))) {
    yield "a lab is out of range of an input";
  }
  for (const work of plot.objects.filter(({ type }) => ["source", "controller"].includes(type))) {
    const near = (slot: Slot) => range(slot, work) <= (work.type === "source" ? 1 : 3);
    if (!slotsOf(plan, "container").some(near)) yield `the ${name(work)} has no container`;
  }
}

/** Links are told apart by where they stand, and one that is near two workplaces goes unused. */
function* ambiguousLinks(plot: Plot, plan: Plan): Generator<string> {
  const [storage] = slotsOf(plan, "storage");
  const reaches: Record<string, number> = { source: 2, storage: 2, controller: 3 };
  for (const link of slotsOf(plan, "link").filter((slot) => range(slot, storage) > 1)) {
    const near = [storage, ...plot.objects].filter((place) => range(place, link) <= (reaches[place.type] ?? -1));
    if (new Set(near.map(({ type }) => type)).size !== 1) yield `the ${name(link)} serves no single place`;
  }
}

/** Where an attacker can stand, walking from the exits and round the barriers. */
function outsideOf(terrain: string, barriers: Tile[]): Set<number> {
  const barred = new Set(barriers.map(indexOf));
  const isOpen = (tile: Tile) => groundAt(terrain, tile) !== "wall" && !barred.has(indexOf(tile));
  const reached = new Set(ALL_TILES.filter((tile) => isEdge(tile) && isOpen(tile)).map(indexOf));
  for (const index of reached)
    for (const next of around(ALL_TILES[index], 1).filter(isOpen)) reached.add(indexOf(next));
  return reached;
}

/** The things of these types that an attacker can come within 3 of. */
export function inRangeFromOutside<T extends Tile & { type: string }>(
  terrain: string,
  barriers: Tile[],
  things: T[],
  types: string[] = CRITICAL,
): T[] {
  const outside = outsideOf(terrain, barriers);
  return things.filter(
    (thing) => types.includes(thing.type) && around(thing, 3).some((tile) => outside.has(indexOf(tile))),
  );
}

/** What the towers deal in a tick on the perimeter's weakest tile. */
export function weakestFire(plan: Plan): number {
  const [best, worst] = [C.TOWER_OPTIMAL_RANGE, C.TOWER_FALLOFF_RANGE];
  const falloff = (steps: number) =>
    (C.TOWER_FALLOFF * (Math.min(worst, Math.max(best, steps)) - best)) / (worst - best);
  const shot = (tower: Tile, at: Tile) => Math.round(C.TOWER_POWER_ATTACK * (1 - falloff(range(tower, at))));
  return Math.min(
    ...plan.perimeter.map((at) => slotsOf(plan, "tower").reduce((sum, tower) => sum + shot(tower, at), 0)),
  );
}

/** Whether one nuke could hit two towers. */
export function towersShareBlast(plan: Plan): boolean {
  const towers = slotsOf(plan, "tower");
  return towers.some((tower, index) => towers.slice(index + 1).some((other) => range(tower, other) <= 4));
}

/** What an archer outside can hit has a rampart, and each tile of the line that a defender can walk to has a road. */
function* unready(plot: Plot, plan: Plan): Generator<string> {
  if (plan.perimeter.length > 0 && plan.firepower !== weakestFire(plan))
    yield `it claims ${plan.firepower} damage on its weakest tile, and has ${weakestFire(plan)}`;
  const natural = plot.objects.filter(({ type }) => ["source", "mineral", "controller"].includes(type));
  const barriers = [...plan.perimeter, ...natural];
  const outside = outsideOf(plot.terrain, barriers);
  const ramparts = new Set([...plan.perimeter, ...plan.cover].map(indexOf));
  for (const slot of inRangeFromOutside(plot.terrain, barriers, plan.slots, BUILDINGS))
    if (!ramparts.has(indexOf(slot)) && !outside.has(indexOf(slot))) yield `the ${name(slot)} has no cover`;

  const roads = new Set(slotsOf(plan, "road").map(indexOf));
  const taken = new Set([...plot.objects, ...plan.slots].filter(({ type }) => type !== "road").map(indexOf));
  const isFree = (tile: Tile) =>
    groundAt(plot.terrain, tile) !== "wall" && !taken.has(indexOf(tile)) && !outside.has(indexOf(tile));
  const sheltered = reach(
    slotsOf(plan, "storage")[0],
    (tile) => isFree(tile) && range(tile, plan.filler ?? ALL_TILES[0]) > 0,
  );
  for (const tile of plan.perimeter)
    if (sheltered.has(indexOf(tile)) && !roads.has(indexOf(tile)))
      yield `the rampart at ${tile.x},${tile.y} has no road`;
}

/** The perimeter holds, or the plan owns up to each structure that it leaves in range. */
function* leaky(plot: Plot, plan: Plan): Generator<string> {
  for (const { x, y } of [...plan.perimeter, ...plan.cover, ...plan.controllerRing])
    if (!checkConstructionSite(plot.terrain, "rampart", x, y) || isEdge({ x, y }))
      yield `the game refuses the rampart at ${x},${y}`;
  const exposed = inRangeFromOutside(plot.terrain, plan.perimeter, plan.slots);
  const admitted = Number(plan.flaws.find(({ code }) => code === "Exposed")?.text.match(/\d+/)?.[0] ?? 0);
  if (exposed.length !== admitted)
    yield `it admits to ${admitted} in range of attackers, who reach: ${exposed.map(name)}`;
}

/** All that is wrong with a plan, once the walls that it names for clearing are gone. */
export function faultsOf(found: Plot, plan: Plan): string[] {
  if (plan.slots.length === 0) return [`${found.room}: no base fits`];
  const goes = (thing: Thing) =>
    thing.type === "constructedWall" && thing.hits && plan.cleared.some((tile) => range(tile, thing) === 0);
  const plot = { ...found, objects: found.objects.filter((thing) => !goes(thing)) };
  return [illegal, unreachable, misplaced, ambiguousLinks, leaky, unready]
    .flatMap((check) => [...check(plot, plan)])
    .map((fault) => `${plot.room}: ${fault}`);
}

/** Whether it has as many of each structure as RCL8 allows. Links, containers and roads go by need. */
export function holdsRcl8(plan: Plan): boolean {
  const types = "spawn extension tower storage terminal lab factory powerSpawn nuker observer extractor".split(" ");
  return types.every((type) => slotsOf(plan, type).length === C.CONTROLLER_STRUCTURES[type][8]);
}
