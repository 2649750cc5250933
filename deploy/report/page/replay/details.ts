import { ROOM_SIZE } from "../../data.ts";
import { roleColour } from "../colours.ts";
import { box, colourKey, element, note, number, words } from "../dom.ts";
import { terrainAt, type Figure, type Point, type Scene } from "./scene.ts";
import { layerOf } from "./sprites.ts";
import { traffic } from "./traffic.ts";

const outOf = (part: number, whole: number): string =>
  whole > 0 ? `${number(part)} / ${number(whole)}` : number(part);

/** The controller, the energy for spawning and the creeps of the room on show. */
export function describeRoom({ room, tick, figures }: Scene): HTMLElement[] {
  if (tick < room.from) return [note(`The bot first comes here at tick ${number(room.from)}.`)];
  const own = figures.filter(({ thing }) => !thing.foreign);
  const parts: HTMLElement[] = [];
  const controller = own.find(({ thing, gauge }) => thing.kind === "controller" && gauge("level") > 0)?.gauge;
  if (controller)
    parts.push(meter(`RCL ${controller("level")}`, controller("progress"), controller("goal"), "control"));
  const spawning = own.filter(({ thing }) => thing.kind === "spawn" || thing.kind === "extension");
  const total = (name: "energy" | "capacity"): number => spawning.reduce((sum, { gauge }) => sum + gauge(name), 0);
  if (spawning.length > 0) parts.push(meter("Spawn energy", total("energy"), total("capacity"), "energy"));

  const roles = own.flatMap(({ thing }) => thing.role ?? []).toSorted();
  const crews = [...Map.groupBy(roles, (role) => role)];
  return [...parts, box("keys", ...crews.map(([role, crew]) => colourKey(roleColour(role), `${crew.length} ${role}`)))];
}

function meter(label: string, value: number, max: number, className: string): HTMLElement {
  const bar = element("progress", { className, max: max || 1, value: max > 0 ? value : 1 });
  return box("meter", element("b", {}, label), max > 0 ? outOf(value, max) : "", bar);
}

/** Everything on one tile, topmost first. */
export function describeTile({ room, figures }: Scene, tile: Point): HTMLElement[] {
  const steps = traffic(room)[tile.y * ROOM_SIZE + tile.x] ?? 0;
  const here = figures
    .filter(({ x, y }) => x === tile.x && y === tile.y)
    .toSorted((a, b) => layerOf(b.thing.kind) - layerOf(a.thing.kind));
  const ground = `${tile.x},${tile.y} · ${terrainAt(room, tile)} · ${number(steps)} steps in the run`;
  return [note(ground), ...here.map(describeFigure)];
}

function describeFigure({ thing, gauge }: Figure): HTMLElement {
  const facts = [
    thing.foreign && "another player's",
    gauge("spawning") > 0 && "spawning",
    thing.body,
    gauge("level") > 0 && `level ${gauge("level")}`,
    gauge("energy") + gauge("capacity") > 0 && `energy ${outOf(gauge("energy"), gauge("capacity"))}`,
    gauge("cargo") > 0 && `other resources ${number(gauge("cargo"))}`,
    gauge("goal") > 0 && `progress ${outOf(gauge("progress"), gauge("goal"))}`,
    gauge("hitsMax") > 0 && `hits ${outOf(gauge("hits"), gauge("hitsMax"))}`,
  ];
  const name = element("b", {}, [words(thing.kind), thing.label].filter(Boolean).join(" "));
  return box("thing", name, note(facts.filter(Boolean).join(" · ")));
}
