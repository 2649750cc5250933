import { COLOUR, roleColour } from "../colours.ts";
import type { Figure } from "./scene.ts";
import { arc, caption, disc, polygon, segment, slab, type Ink, type Pen } from "./shapes.ts";

type Subject = Pick<Figure, "thing" | "gauge">;
type Sprite = (pen: Pen, subject: Subject) => void;

const share = (part: number, whole: number): number => (whole > 0 ? Math.min(part / whole, 1) : 0);
const owner = ({ thing }: Subject): string => (thing.foreign ? COLOUR.foreign : COLOUR.own);
const shell = (subject: Subject): Ink => ({ fill: COLOUR.shell, stroke: owner(subject) });
const progress = ({ gauge }: Subject): number => share(gauge("progress"), gauge("goal"));
const fullness = ({ gauge }: Subject): number => share(gauge("energy"), gauge("capacity"));

/** The load as a disc whose area tells how full it is: energy inside, other cargo round it. */
function loadDisc(pen: Pen, subject: Subject, radius: number): void {
  const { gauge } = subject;
  const all = share(gauge("energy") + gauge("cargo"), gauge("capacity"));
  if (gauge("cargo") > 0) disc(pen, radius * Math.sqrt(all), { fill: COLOUR.cargo });
  disc(pen, radius * Math.sqrt(fullness(subject)), { fill: COLOUR.energy });
}

/** The load as a tank that fills from the bottom. */
function loadTank(pen: Pen, subject: Subject, width: number, height: number): void {
  const { gauge } = subject;
  const fill = (part: number, colour: string): void => {
    pen.fillStyle = colour;
    pen.fillRect(-width / 2, height / 2 - height * part, width, height * part);
  };
  fill(1, "#3a404a");
  fill(share(gauge("energy") + gauge("cargo"), gauge("capacity")), COLOUR.cargo);
  fill(fullness(subject), COLOUR.energy);
}

const creep: Sprite = (pen, subject) => {
  const { thing, gauge } = subject;
  if (gauge("spawning")) return;
  const colour = thing.foreign ? COLOUR.foreign : roleColour(thing.role ?? thing.kind);
  disc(pen, 0.47, { fill: colour, stroke: COLOUR.wall, width: 0.06 });
  disc(pen, 0.27, { fill: COLOUR.shell });
  loadDisc(pen, subject, 0.22);
  if (gauge("hits") < gauge("hitsMax")) {
    arc(pen, 0.56, 1 - share(gauge("hits"), gauge("hitsMax")), { stroke: COLOUR.power });
  }
};

/** How each kind of thing looks, in the order of drawing: later ones cover earlier ones. */
const SPRITES: Record<string, Sprite> = {
  road: (pen) => disc(pen, 0.17, { fill: COLOUR.road }),
  constructedWall: (pen) => slab(pen, 0.92, 0.92, 0.2, { fill: "#07080a", stroke: "#69717e" }),
  container: (pen, subject) => {
    slab(pen, 0.72, 0.86, 0.06, { fill: COLOUR.shell, stroke: COLOUR.steel, width: 0.07 });
    loadTank(pen, subject, 0.52, 0.66);
  },
  source: (pen, subject) => {
    disc(pen, 0.85, { fill: `${COLOUR.energy}1c` });
    slab(pen, 0.9, 0.9, 0.25, { fill: COLOUR.shell, stroke: "#8f8140" });
    const side = 0.66 * Math.sqrt(fullness(subject));
    slab(pen, side, side, side / 4, { fill: COLOUR.energy });
  },
  mineral: (pen, { thing }) => {
    disc(pen, 0.52, { fill: "#173640", stroke: "#6fd6e8" });
    caption(pen, thing.label ?? "", 0.66, "#6fd6e8");
  },
  deposit: (pen) => polygon(pen, 5, 0.55, { fill: "#173640", stroke: "#6fd6e8" }),
  extractor: (pen, subject) => {
    pen.setLineDash([0.8, 0.8]);
    disc(pen, 0.76, { stroke: owner(subject), width: 0.15 });
  },
  controller: (pen, subject) => {
    const level = subject.gauge("level");
    polygon(pen, 8, 0.8, { fill: COLOUR.shell, stroke: level > 0 ? owner(subject) : COLOUR.muted });
    arc(pen, 0.55, progress(subject), { stroke: COLOUR.violet, width: 0.16 });
    caption(pen, String(level), 0.72, COLOUR.cargo);
  },
  keeperLair: (pen) => disc(pen, 0.45, { fill: "#000", stroke: "#a02030", width: 0.2 }),
  portal: (pen) => disc(pen, 0.42, { fill: "#14284a", stroke: COLOUR.blue, width: 0.16 }),
  powerBank: (pen) => polygon(pen, 8, 0.65, { fill: COLOUR.power, stroke: COLOUR.steel }),
  invaderCore: (pen) => polygon(pen, 4, 0.7, { fill: "#4a1016", stroke: COLOUR.foreign }),
  extension: (pen, subject) => {
    disc(pen, 0.35, { ...shell(subject), width: 0.06 });
    loadDisc(pen, subject, 0.26);
  },
  link: (pen, subject) => {
    polygon(pen, 4, 0.52, shell(subject));
    polygon(pen, 4, 0.34 * Math.sqrt(fullness(subject)), { fill: COLOUR.energy });
  },
  lab: (pen, subject) => {
    disc(pen, 0.44, shell(subject));
    loadDisc(pen, subject, 0.28);
    segment(pen, { x: -0.42, y: 0.4 }, { x: 0.42, y: 0.4 }, { stroke: COLOUR.steel, width: 0.18 });
  },
  tower: (pen, subject) => {
    disc(pen, 0.54, shell(subject));
    loadTank(pen, subject, 0.6, 0.46);
    segment(pen, { x: 0, y: -0.24 }, { x: 0, y: -0.72 }, { stroke: COLOUR.steel, width: 0.26 });
  },
  observer: (pen, subject) => {
    disc(pen, 0.42, shell(subject));
    disc(pen, 0.16, { fill: owner(subject) });
  },
  nuker: (pen, subject) => {
    polygon(pen, 3, 0.75, shell(subject));
    loadDisc(pen, subject, 0.26);
  },
  factory: (pen, subject) => {
    polygon(pen, 6, 0.66, shell(subject));
    loadTank(pen, subject, 0.56, 0.56);
  },
  terminal: (pen, subject) => {
    polygon(pen, 4, 0.78, shell(subject));
    loadTank(pen, subject, 0.62, 0.62);
  },
  storage: (pen, subject) => {
    slab(pen, 1.06, 1.26, 0.26, shell(subject));
    loadTank(pen, subject, 0.7, 0.9);
  },
  powerSpawn: (pen, subject) => {
    disc(pen, 0.6, { fill: COLOUR.shell, stroke: COLOUR.power, width: 0.14 });
    loadDisc(pen, subject, 0.38);
  },
  spawn: (pen, subject) => {
    disc(pen, 0.64, { fill: COLOUR.shell, stroke: subject.thing.foreign ? COLOUR.foreign : COLOUR.cargo, width: 0.11 });
    loadDisc(pen, subject, 0.42);
    if (subject.gauge("spawning")) disc(pen, 0.8, { stroke: owner(subject), width: 0.1 });
  },
  ruin: (pen) => slab(pen, 0.6, 0.6, 0.05, { stroke: "#8a6f5a" }),
  tombstone: (pen) => slab(pen, 0.42, 0.58, 0.16, { fill: COLOUR.shell, stroke: COLOUR.muted, width: 0.06 }),
  constructionSite: (pen, subject) => {
    arc(pen, 0.15, progress(subject), { stroke: owner(subject), width: 0.3 });
    pen.setLineDash([0.16, 0.11]);
    disc(pen, 0.34, { stroke: owner(subject), width: 0.07 });
  },
  drop: (pen, { gauge }) => {
    const radius = 0.14 + 0.3 * Math.sqrt(share(gauge("energy") + gauge("cargo"), 1500));
    polygon(pen, 6, radius, { fill: gauge("cargo") > 0 ? COLOUR.cargo : COLOUR.energy });
  },
  creep,
  powerCreep: creep,
  rampart: (pen, subject) => slab(pen, 0.96, 0.96, 0.2, { fill: `${owner(subject)}38`, stroke: `${owner(subject)}90` }),
  nuke: (pen) => disc(pen, 2.5, { fill: `${COLOUR.power}30`, stroke: COLOUR.power }),
};

const unknown: Sprite = (pen) => slab(pen, 0.7, 0.7, 0.1, { fill: COLOUR.shell, stroke: COLOUR.muted });

const LAYERS = new Map(Object.keys(SPRITES).map((kind, layer) => [kind, layer]));

export function layerOf(kind: string): number {
  return LAYERS.get(kind) ?? 0;
}

export function drawSprite(pen: Pen, subject: Subject, x: number, y: number): void {
  pen.save();
  pen.translate(x, y);
  (SPRITES[subject.thing.kind] ?? unknown)(pen, subject);
  pen.restore();
}
