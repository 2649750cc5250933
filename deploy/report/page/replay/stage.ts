import { element } from "../dom.ts";
import { WHOLE_ROOM } from "./frame.ts";
import { paintRoom, type Look } from "./paint.ts";
import type { Point, Scene } from "./scene.ts";

const CANVAS_PIXELS = 1400;
/** How far from a thing a finger may land, in CSS pixels. On a phone a tile is only seven wide. */
const FINGER_REACH = 16;

/** The picture of a room, for the replay and for the live page. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  #frame = WHOLE_ROOM;
  #scene: Scene | undefined;

  constructor(ariaLabel: string) {
    const size = { width: CANVAS_PIXELS, height: CANVAS_PIXELS };
    this.canvas = element("canvas", { id: "replay", role: "img", ariaLabel, ...size });
  }

  paint(scene: Scene, look: Look): void {
    [this.#scene, this.#frame] = [scene, look.frame];
    paintRoom(this.canvas.getContext("2d")!, scene, look);
  }

  clear(): void {
    this.#scene = undefined;
    this.canvas.getContext("2d")!.reset();
  }

  /** The tile that a pointer means. That is a creep's own while it is drawn on its way there. */
  tileAt({ offsetX, offsetY, pointerType }: PointerEvent): Point {
    const { left, top, side } = this.#frame;
    const tilesAPixel = side / this.canvas.clientWidth;
    const along = (offset: number): number => Math.min(Math.max(offset * tilesAPixel - 0.5, 0), side - 1);
    const at = { x: left + along(offsetX), y: top + along(offsetY) };
    const reach = Math.max(0.5, pointerType === "touch" ? FINGER_REACH * tilesAPixel : 0);
    const away = ({ drawn }: { drawn: Point }): number => Math.hypot(drawn.x - at.x, drawn.y - at.y);
    const near = (this.#scene?.figures ?? []).filter((figure) => figure.thing.kind !== "road" && away(figure) <= reach);
    const [nearest] = near.toSorted((a, b) => away(a) - away(b));
    return nearest ? { x: nearest.x, y: nearest.y } : { x: Math.round(at.x), y: Math.round(at.y) };
  }
}
