import type { Stats } from "../live/stats.ts";
import type { Curves } from "../report/data.ts";

/** About as many as a chart is wide. */
const MOST_POINTS = 600;

/** The curves that sum a stat over the colonies. `$1` stands for a part of its key. */
const SUMS: [key: RegExp, curve: string][] = [
  [/^(cpu\.(?:charged|limit|bucket)|creeps|gcl\.level)$/, "$1"],
  [/^rooms\.\w+\.economy\.(income|reserve)$/, "energy.$1"],
  [/^rooms\.\w+\.terminalEnergy$/, "energy.terminal"],
  [/^rooms\.\w+\.population\.roles\.(\w+)\.alive$/, "population.$1"],
];

interface Point {
  tick: number;
  values: Map<string, number>;
}

/** The key figures of `Memory.stats` since the watch began. The older they are, the more are thinned out. */
export class History {
  #points: Point[] = [];
  #last: Stats = new Map();

  /** Returns whether these stats were new. */
  add(stats: Stats): boolean {
    const [tick, before] = [stats.get("time"), this.#last.get("time")];
    if (tick === undefined || tick === before) return false;
    // The world was put back, or is another one.
    if (before !== undefined && tick < before) this.#points = this.#points.filter((point) => point.tick < tick);
    const values = new Map([["controlPoints", this.#controlPoints(stats)]]);
    for (const [key, value] of stats) {
      const [pattern, name] = SUMS.find(([candidate]) => candidate.test(key)) ?? [];
      const curve = pattern && key.replace(pattern, name!);
      if (curve) values.set(curve, (values.get(curve) ?? 0) + value);
    }
    if (this.#points.length === MOST_POINTS) this.#points = this.#points.filter((_, index) => index % 2 === 0);
    this.#points.push({ tick, values });
    this.#last = stats;
    return true;
  }

  get curves(): Curves {
    const names = new Set(this.#points.flatMap(({ values }) => [...values.keys()]));
    const curve = (name: string): number[] => this.#points.map(({ values }) => values.get(name) ?? 0);
    return {
      ticks: this.#points.map(({ tick }) => tick),
      values: Object.fromEntries([...names].map((name) => [name, curve(name)])),
    };
  }

  /** Those earned since the first point. The game counts them afresh at each GCL. */
  #controlPoints(stats: Stats): number {
    const earned = this.#points.at(-1)?.values.get("controlPoints");
    const gain = (key: string): number => (stats.get(key) ?? 0) - (this.#last.get(key) ?? 0);
    const finished = gain("gcl.level") > 0 ? (this.#last.get("gcl.progressTotal") ?? 0) : 0;
    return earned === undefined ? 0 : earned + Math.max(0, finished + gain("gcl.progress"));
  }
}
