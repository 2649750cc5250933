import { ACTIONS, ROOM_AREA, ROOM_SIZE, type Ground } from "../../data.ts";
import { COLOUR } from "../colours.ts";
import type { Frame } from "./frame.ts";
import { point, terrainAt, type Figure, type Point, type Scene } from "./scene.ts";
import { segment, type Pen } from "./shapes.ts";
import { drawSprite, layerOf } from "./sprites.ts";

const BEAMS: Record<(typeof ACTIONS)[number], string> = {
  harvest: COLOUR.energy,
  upgradeController: COLOUR.violet,
  build: COLOUR.own,
  repair: "#ff8fc7",
  reserveController: COLOUR.violet,
  attack: COLOUR.foreign,
  rangedAttack: COLOUR.foreign,
  heal: COLOUR.own,
  rangedHeal: COLOUR.own,
  transferEnergy: COLOUR.energy,
};

/** Half of a tile's neighbours, so that each pair of roads is joined once. */
const ONWARD: Point[] = [
  { x: 1, y: 0 },
  { x: -1, y: 1 },
  { x: 0, y: 1 },
  { x: 1, y: 1 },
];

const terrainPictures = new WeakMap<Ground, HTMLCanvasElement>();

export interface Look {
  frame: Frame;
  /** The steps taken onto each tile, if they are to be shown. */
  heat?: Uint32Array | undefined;
  pointed: Point | undefined;
}

export function paintRoom(pen: Pen, scene: Scene, { frame, heat, pointed }: Look): void {
  const scale = pen.canvas.width / frame.side;
  // From here on a unit is a tile, and a tile's coordinates are its centre.
  pen.setTransform(scale, 0, 0, scale, (0.5 - frame.left) * scale, (0.5 - frame.top) * scale);
  if (!terrainPictures.has(scene.room)) terrainPictures.set(scene.room, terrainPicture(scene.room, pen.canvas.width));
  pen.drawImage(terrainPictures.get(scene.room)!, -0.5, -0.5, ROOM_SIZE, ROOM_SIZE);
  pen.lineJoin = "round";
  joinRoads(pen, scene.figures);
  if (heat) paintHeat(pen, heat);
  for (const figure of scene.figures) paintBeam(pen, figure);
  const layered = scene.figures.toSorted((a, b) => layerOf(a.thing.kind) - layerOf(b.thing.kind));
  for (const figure of layered) drawSprite(pen, figure, figure.drawn.x, figure.drawn.y);
  if (pointed) {
    pen.strokeStyle = COLOUR.cargo;
    pen.lineWidth = 0.08;
    pen.strokeRect(pointed.x - 0.5, pointed.y - 0.5, 1, 1);
  }
}

function terrainPicture(room: Ground, side: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d")!;
  pen.scale(side / ROOM_SIZE, side / ROOM_SIZE);
  pen.fillStyle = COLOUR.plain;
  pen.fillRect(0, 0, ROOM_SIZE, ROOM_SIZE);
  pen.fillStyle = COLOUR.swamp;
  pen.fill(outline(room, "swamp"));
  pen.fillStyle = "#ffffff07";
  for (let line = 1; line < ROOM_SIZE; line++) {
    pen.fillRect(line - 0.02, 0, 0.04, ROOM_SIZE);
    pen.fillRect(0, line - 0.02, ROOM_SIZE, 0.04);
  }
  // The fill covers the strokes between wall tiles, which leaves only the outer edge.
  const walls = outline(room, "wall");
  pen.strokeStyle = COLOUR.wallEdge;
  pen.lineWidth = 0.12;
  pen.stroke(walls);
  pen.fillStyle = COLOUR.wall;
  pen.fill(walls);
  return canvas;
}

/** All tiles of one terrain as a shape whose outer corners are rounded. */
function outline(room: Ground, terrain: "wall" | "swamp"): Path2D {
  const outside = (value: number): boolean => value < 0 || value >= ROOM_SIZE;
  const joins = (x: number, y: number): boolean =>
    outside(x) || outside(y) || [terrain, "wall"].includes(terrainAt(room, { x, y }));
  const path = new Path2D();
  for (let place = 0; place < ROOM_AREA; place++) {
    const { x, y } = point(place);
    if (terrainAt(room, { x, y }) !== terrain) continue;
    const corner = (dx: number, dy: number): number => (joins(x + dx, y) || joins(x, y + dy) ? 0 : 0.4);
    path.roundRect(x, y, 1, 1, [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]);
  }
  return path;
}

function joinRoads(pen: Pen, figures: Figure[]): void {
  const roads = figures.filter(({ thing }) => thing.kind === "road");
  const paved = new Set(roads.map(({ x, y }) => `${x},${y}`));
  for (const road of roads) {
    for (const step of ONWARD) {
      const next = { x: road.x + step.x, y: road.y + step.y };
      if (paved.has(`${next.x},${next.y}`)) segment(pen, road, next, { stroke: COLOUR.road, width: 0.34 });
    }
  }
}

function paintHeat(pen: Pen, steps: Uint32Array): void {
  const most = Math.max(...steps);
  steps.forEach((count, place) => {
    if (count === 0) return;
    // The root keeps side paths visible beside the main route.
    const heat = Math.sqrt(count / most);
    const { x, y } = point(place);
    pen.fillStyle = `hsl(${290 + 110 * heat} 90% ${42 + 18 * heat}% / ${0.2 + 0.65 * heat})`;
    pen.fillRect(x - 0.5, y - 0.5, 1, 1);
  });
}

function paintBeam(pen: Pen, figure: Figure): void {
  const packed = figure.gauge("action");
  const action = ACTIONS[Math.floor(packed / ROOM_AREA) - 1];
  if (action) segment(pen, figure.drawn, point(packed % ROOM_AREA), { stroke: `${BEAMS[action]}b0`, width: 0.11 });
}
