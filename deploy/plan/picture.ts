// Plans as SVG, in units of one tile.
import { ALL_TILES, type Ground, groundAt, indexOf, range, SIZE } from "../engine/terrain.ts";
import type { Tile } from "../engine/types.ts";
import { COLOUR } from "../report/page/colours.ts";
import { BUILDABLE } from "./planner.ts";
import { details, headline, type Planned } from "./words.ts";

const MARGIN = 2;
const LEGEND_WIDTH = 13;
const LINE_HEIGHT = 1.6;
const LINE_LETTERS = 105;
const RAMPART = "#3f9b4d";
const COVER = "#2f6b45";
const PIXELS = { single: 16, sheet: 8 };

/** The letter, colour and name of each type. The letters are those of the plan visual in the game. */
const SYMBOLS: Record<string, [string, string, string]> = {
  spawn: ["S", COLOUR.own, "spawn"],
  extension: ["", COLOUR.energy, "extension"],
  tower: ["T", COLOUR.foreign, "tower"],
  storage: ["St", COLOUR.orange, "Storage"],
  terminal: ["Te", COLOUR.orange, "terminal"],
  container: ["c", COLOUR.orange, "container"],
  link: ["Li", COLOUR.blue, "link"],
  lab: ["L", COLOUR.violet, "lab"],
  factory: ["F", COLOUR.steel, "factory"],
  powerSpawn: ["P", COLOUR.steel, "power spawn"],
  nuker: ["N", COLOUR.steel, "nuker"],
  observer: ["O", COLOUR.steel, "observer"],
};

const LANDMARKS: Record<string, [string, string, string]> = {
  source: ["E", COLOUR.energy, "source"],
  controller: ["C", COLOUR.cargo, "controller"],
  mineral: ["M", "#6fd6e8", "mineral, extractor"],
};

function text({ x, y }: Tile, size: number, words: string, colour: string = COLOUR.cargo, anchor = "start"): string {
  const escaped = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x}" y="${y}" dy=".35em" font-size="${size}" fill="${colour}" text-anchor="${anchor}">${escaped}</text>`;
}

function ring({ x, y }: Tile, radius: number, colour: string, fill = "none"): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" stroke="${colour}" stroke-width=".14"/>`;
}

function symbol(type: string, at: Tile): string {
  if (LANDMARKS[type]) {
    const [letter, colour] = LANDMARKS[type];
    return ring(at, 0.6, colour, COLOUR.shell) + text(at, 0.8, letter, colour, "middle");
  }
  const [letter, colour] = SYMBOLS[type];
  if (!letter) return `<circle cx="${at.x}" cy="${at.y}" r=".33" fill="${colour}"/>`;
  const box = `<rect x="${at.x - 0.46}" y="${at.y - 0.46}" width=".92" height=".92" rx=".2" fill="${colour}"/>`;
  return box + text(at, 0.66, letter, COLOUR.wall, "middle");
}

function squares(tiles: Tile[], colour: string): string {
  return `<path fill="${colour}" shape-rendering="crispEdges" d="${tiles.map(({ x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`).join("")}"/>`;
}

function roads(tiles: Tile[]): string {
  const joins = tiles.flatMap((from) =>
    tiles
      .filter((to) => range(from, to) <= 1 && indexOf(to) >= indexOf(from))
      .map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  return `<path d="${joins.join("")}" stroke="${COLOUR.muted}" stroke-width=".22" stroke-linecap="round"/>`;
}

function room({ plot, plan }: Planned): string {
  const ground = (kind: Ground) => ALL_TILES.filter((tile) => groundAt(plot.terrain, tile) === kind);
  const planned = new Set(plan.slots.map((slot) => `${slot.type} ${indexOf(slot)}`));
  const cleared = new Set(plan.cleared.map(indexOf));
  const outside = plot.objects
    .filter((object) => BUILDABLE.has(object.type) && object.type !== "rampart")
    .filter((object) => !planned.has(`${object.type} ${indexOf(object)}`) && !cleared.has(indexOf(object)));
  const drawn = [
    ...plot.objects.filter(({ type }) => LANDMARKS[type]),
    ...plan.slots.filter(({ type }) => SYMBOLS[type]),
  ];
  return [
    `<rect x="-.5" y="-.5" width="${SIZE}" height="${SIZE}" fill="${COLOUR.plain}"/>`,
    squares(ground("swamp"), COLOUR.swamp),
    squares(ground("wall"), COLOUR.wall),
    squares(outside, COLOUR.road),
    squares(plan.cover, COVER),
    squares([...plan.perimeter, ...plan.controllerRing], RAMPART),
    roads(plan.slots.filter(({ type }) => type === "road")),
    ...drawn.map((thing) => symbol(thing.type, thing)),
    plan.firstSpawn ? ring(plan.firstSpawn, 0.85, COLOUR.cargo) : "",
  ].join("\n");
}

function rulers(): string {
  const marks = Array.from({ length: SIZE / 5 }, (_, index) => 5 * index);
  const mark = (at: Tile, value: number) => text(at, 0.7, String(value), COLOUR.muted, "middle");
  return marks.map((value) => mark({ x: value, y: -1.1 }, value) + mark({ x: -1.2, y: value }, value)).join("");
}

function legend({ plan }: Planned): string {
  const count = (type: string) => plan.slots.filter((slot) => slot.type === type).length;
  const rows: [(at: Tile) => string, string][] = [
    ...Object.entries(SYMBOLS).map(([type, [, , name]]): (typeof rows)[0] => [
      (at) => symbol(type, at),
      `${name} × ${count(type)}`,
    ]),
    [(at) => roads([at, { ...at, x: at.x + 0.4 }]), `road × ${count("road")}`],
    [(at) => squares([at], RAMPART), "rampart"],
    [(at) => squares([at], COVER), "rampart as cover"],
    [(at) => ring(at, 0.55, COLOUR.cargo), "first spawn"],
    [(at) => squares([at], COLOUR.road), "stands, not in the plan"],
    ...Object.entries(LANDMARKS).map(([type, [, , name]]): (typeof rows)[0] => [(at) => symbol(type, at), name]),
  ];
  return rows
    .map(([draw, name], row) => ({ draw, name, y: 1 + row * LINE_HEIGHT }))
    .map(({ draw, name, y }) => draw({ x: SIZE + 1.5, y }) + text({ x: SIZE + 2.7, y }, 0.85, name))
    .join("\n");
}

function svg(width: number, height: number, pixels: number, parts: string[]): string {
  const size = `width="${Math.ceil(width * pixels)}" height="${Math.ceil(height * pixels)}" viewBox="0 0 ${width} ${height}"`;
  const backdrop = `<rect width="100%" height="100%" fill="${COLOUR.shell}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-weight="bold">\n${[backdrop, ...parts].join("\n")}\n</svg>\n`;
}

const placed = (x: number, y: number, content: string): string => `<g transform="translate(${x} ${y})">${content}</g>`;

function single(planned: Planned): string {
  const lines = details(planned).flatMap((line) => line.match(new RegExp(`\\S.{0,${LINE_LETTERS}}(?= |$)`, "g")) ?? []);
  const top = MARGIN + (lines.length + 2) * LINE_HEIGHT;
  return svg(SIZE + LEGEND_WIDTH + 2 * MARGIN, top + SIZE + 1, PIXELS.single, [
    text({ x: MARGIN, y: MARGIN }, 1.4, headline(planned)),
    ...lines.map((line, row) => text({ x: MARGIN, y: MARGIN + (row + 1.2) * LINE_HEIGHT }, 0.95, line, COLOUR.steel)),
    placed(MARGIN + 0.5, top, room(planned) + rulers() + legend(planned)),
  ]);
}

function sheet(plans: Planned[]): string {
  const columns = Math.ceil(Math.sqrt(plans.length));
  const [width, height] = [SIZE + MARGIN, SIZE + 2 * MARGIN];
  const cells = plans.map((planned, index) => {
    const title = text({ x: 0, y: -2 }, 1.8, headline(planned), planned.plan.whole ? COLOUR.cargo : COLOUR.orange);
    return placed(
      MARGIN + (index % columns) * width,
      2 * MARGIN + Math.floor(index / columns) * height,
      title + room(planned),
    );
  });
  return svg(columns * width + MARGIN, Math.ceil(plans.length / columns) * height + MARGIN, PIXELS.sheet, cells);
}

/** One plan with its legend, or a contact sheet of several. */
export function picture(plans: Planned[]): string {
  return plans.length === 1 ? single(plans[0]) : sheet(plans);
}
