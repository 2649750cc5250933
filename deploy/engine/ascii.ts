import { ALL_TILES, groundAt, indexOf, SIZE } from "./terrain.ts";
import type { RoomObject } from "./types.ts";

const GROUND = { plain: " ", swamp: "~", wall: "#" };

/** Later entries are drawn over earlier ones. */
const SYMBOLS: Record<string, string> = {
  road: ".",
  rampart: "=",
  tombstone: "t",
  ruin: "r",
  energy: "*",
  container: "u",
  constructionSite: "+",
  constructedWall: "W",
  extension: "e",
  link: "k",
  lab: "l",
  tower: "T",
  storage: "O",
  terminal: "M",
  factory: "F",
  observer: "o",
  nuker: "N",
  powerSpawn: "P",
  spawn: "S",
  mineral: "m",
  extractor: "x",
  deposit: "d",
  source: "$",
  controller: "C",
  keeperLair: "K",
  invaderCore: "I",
  portal: "%",
  creep: "@",
  "foreign creep": "!",
};
const LAYERS = Object.keys(SYMBOLS);

/** A room as text, with coordinates, a legend and a list of its creeps. */
export function drawRoom(terrain: string, objects: RoomObject[], user: string): string {
  const kindOf = (object: RoomObject) =>
    object.type === "creep" && object.user !== user ? "foreign creep" : object.type;
  const shown = objects.filter((object) => object.spawning !== true);
  shown.sort((a, b) => LAYERS.indexOf(kindOf(a)) - LAYERS.indexOf(kindOf(b)));

  const cells = ALL_TILES.map((tile) => GROUND[groundAt(terrain, tile)]);
  for (const object of shown) cells[indexOf(object)] = SYMBOLS[kindOf(object)] ?? "?";
  const numbers = Array.from({ length: SIZE }, (_, number) => number);
  return [
    `   ${numbers.map((x) => (x % 10 ? " " : x / 10)).join("")}`,
    `   ${numbers.map((x) => x % 10).join("")}`,
    ...numbers.map((y) => `${String(y).padStart(2)} ${cells.slice(y * SIZE, (y + 1) * SIZE).join("")}`),
    [...new Set(shown.map(kindOf))].map((kind) => `${SYMBOLS[kind] ?? "?"} ${kind}`).join("  "),
    ...shown.filter(({ type }) => type === "creep").map(describeCreep),
  ].join("\n");
}

function describeCreep({ name, x, y, body = [], store = {} }: RoomObject): string {
  const parts = Object.entries(Object.groupBy(body, ({ type }) => type)).map(([type, all]) => `${all?.length} ${type}`);
  const cargo = Object.entries(store).flatMap(([resource, amount]) => (amount ? `; holds ${amount} ${resource}` : []));
  return `${name} at ${x},${y}: ${parts.join(", ")}${cargo.join("")}`;
}
