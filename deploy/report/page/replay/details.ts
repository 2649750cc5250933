import { counted, number, words } from "../../../cli/words.ts";
import { COLOUR, roleColour } from "../colours.ts";
import { box, colourKey, element, note } from "../dom.ts";
import type { Figure, Point } from "./scene.ts";
import { layerOf } from "./sprites.ts";

const outOf = (part: number, whole: number): string =>
  whole > 0 ? `${number(part)} / ${number(whole)}` : number(part);

/** The controller, the energy for spawning and the creeps of the room on show. */
export function describeRoom(figures: Figure[]): HTMLElement[] {
  const parts: HTMLElement[] = [];
  const controller = figures.find(({ thing, gauge }) => thing.kind === "controller" && gauge("level") > 0);
  if (controller) {
    const { thing, gauge } = controller;
    const label = `RCL ${gauge("level")}${thing.owner ? `, owned by ${thing.owner}` : ""}`;
    parts.push(meter(label, gauge("progress"), gauge("goal"), "control"));
  }
  const spawning = figures.filter(
    ({ thing }) => ["spawn", "extension"].includes(thing.kind) && thing.owner === controller?.thing.owner,
  );
  const total = (name: "energy" | "capacity"): number => spawning.reduce((sum, { gauge }) => sum + gauge(name), 0);
  if (spawning.length > 0) parts.push(meter("Spawn energy", total("energy"), total("capacity"), "energy"));

  const roles = tally(figures.flatMap(({ thing }) => thing.role ?? []));
  const owners = tally(figures.flatMap(({ thing }) => (thing.kind === "creep" && thing.owner) || []));
  const keys = [
    ...roles.map(([role, count]) => colourKey(roleColour(role), counted(count, words(role)))),
    ...owners.map(([owner, count]) => colourKey(COLOUR.foreign, `${counted(count, "creep")} of ${owner}`)),
  ];
  return [...parts, box("keys", ...keys)];
}

function tally(names: string[]): [name: string, count: number][] {
  return [...Map.groupBy(names.toSorted(), (name) => name)].map(([name, all]) => [name, all.length]);
}

function meter(label: string, value: number, max: number, className: string): HTMLElement {
  const bar = element("progress", { className, max: max || 1, value: max > 0 ? value : 1 });
  return box("meter", element("b", {}, label), max > 0 ? outOf(value, max) : "", bar);
}

/** Everything on one tile, topmost first. */
export function figuresAt<F extends Figure>(figures: F[], tile: Point): F[] {
  const here = figures.filter(({ x, y }) => x === tile.x && y === tile.y);
  return here.toSorted((a, b) => layerOf(b.thing.kind) - layerOf(a.thing.kind));
}

export function describeFigure({ thing, gauge }: Figure, more: string[] = []): HTMLElement {
  const facts = [
    thing.foreign && `owned by ${thing.owner ?? "another player"}`,
    gauge("spawning") > 0 && "spawning",
    thing.body,
    gauge("level") > 0 && `level ${gauge("level")}`,
    gauge("energy") + gauge("capacity") > 0 && `energy ${outOf(gauge("energy"), gauge("capacity"))}`,
    gauge("cargo") > 0 && `other resources ${number(gauge("cargo"))}`,
    gauge("goal") > 0 && `progress ${outOf(gauge("progress"), gauge("goal"))}`,
    gauge("hitsMax") > 0 && `hits ${outOf(gauge("hits"), gauge("hitsMax"))}`,
  ];
  const name = element("b", {}, [words(thing.kind), thing.label].filter(Boolean).join(" "));
  return box("thing", name, ...more.map((line) => box("", line)), note(facts.filter(Boolean).join(" · ")));
}
