import type { Ground } from "../../report/data.ts";
import { point, type Figure, type Point } from "../../report/page/replay/scene.ts";
import type { Piece, RoomChange } from "../protocol.ts";

const LONGEST_STEP_MS = 800;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export interface LiveFigure extends Figure {
  piece: Piece;
}

/** The room in view, with each creep on its way from its last tile to its present one. */
export class LiveRoom {
  ground: Ground | undefined;
  tick: number | undefined;
  readonly #pieces = new Map<string, Piece>();
  readonly #origins = new Map<string, Point>();
  #changedAt = 0;
  #stepMs = 0;

  get isMoving(): boolean {
    return this.#origins.size > 0 && this.#share < 1;
  }

  clear(): void {
    this.ground = undefined;
    this.#pieces.clear();
  }

  apply({ ground, tick, changed, gone }: RoomChange): void {
    if (ground) this.clear();
    [this.ground, this.tick] = [ground ?? this.ground, tick ?? this.tick];
    const now = performance.now();
    [this.#stepMs, this.#changedAt] = [Math.min(now - this.#changedAt, LONGEST_STEP_MS), now];
    this.#origins.clear();
    for (const id of gone) this.#pieces.delete(id);
    for (const piece of changed) {
      const before = this.#pieces.get(piece.id)?.gauges.place;
      if (before !== undefined && before !== piece.gauges.place) this.#origins.set(piece.id, point(before));
      this.#pieces.set(piece.id, piece);
    }
  }

  figures(): LiveFigure[] {
    const share = this.#share;
    return [...this.#pieces.values()].map((piece) => {
      const { x, y } = point(piece.gauges.place);
      const from = this.#origins.get(piece.id) ?? { x, y };
      const drawn = { x: from.x + (x - from.x) * share, y: from.y + (y - from.y) * share };
      return { piece, thing: piece.thing, x, y, drawn, gauge: (name) => piece.gauges[name] };
    });
  }

  /** How much of the step is done. */
  get #share(): number {
    return STILL.matches ? 1 : Math.min((performance.now() - this.#changedAt) / (this.#stepMs || 1), 1);
  }
}
