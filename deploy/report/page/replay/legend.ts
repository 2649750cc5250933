import { words } from "../../../cli/words.ts";
import type { Gauge, Identity } from "../../data.ts";
import { COLOUR } from "../colours.ts";
import { box, colourKey, element, note } from "../dom.ts";

import { drawSprite, layerOf } from "./sprites.ts";

const ICON_PIXELS = 48;
const ICON_TILES = 1.7;
const SAMPLE: Partial<Record<Gauge, number>> = { energy: 600, capacity: 1000, progress: 2, goal: 3, level: 2 };

/** A key to each kind of thing and each role among these, drawn by the replay's own sprites. */
export function legend(things: Identity[], hints: string[] = []): HTMLElement {
  const kinds = [...Map.groupBy(things, legendName)]
    .map(([name, examples]) => ({ name, thing: examples[0]! }))
    .toSorted((a, b) => layerOf(b.thing.kind) - layerOf(a.thing.kind));
  const keys = kinds.map(({ name, thing }) => box("key", icon(thing), name));
  const terrain = (["plain", "swamp", "wall"] as const).map((name) => colourKey(COLOUR[name], name));
  const hint = note(["Yellow is energy, white is other cargo. A beam shows work.", ...hints].join(" "));
  return box("", box("legend", ...keys, ...terrain), hint);
}

export function legendName({ kind, role, foreign }: Identity): string {
  if (kind === "constructionSite") return "site";
  return role ?? (foreign && kind === "creep" ? "another player's creep" : words(kind));
}

function icon(thing: Identity): HTMLElement {
  const canvas = element("canvas", { width: ICON_PIXELS, height: ICON_PIXELS });
  const pen = canvas.getContext("2d")!;
  pen.scale(ICON_PIXELS / ICON_TILES, ICON_PIXELS / ICON_TILES);
  drawSprite(pen, { thing, gauge: (name) => SAMPLE[name] ?? 0 }, ICON_TILES / 2, ICON_TILES / 2);
  return canvas;
}
