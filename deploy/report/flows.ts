import type { World } from "../engine/index.ts";
import { readStats, STATS_TICKS } from "./timelines.ts";

interface Stats {
  rooms?: Record<string, { logistics?: { routes?: Record<string, { rate?: number }> } }>;
}

const PLACES = new Map([
  ["supply", "spawns and extensions"],
  ["works", "builders"],
  ["salvage", "piles and ruins"],
  ["request", "other structures"],
]);

/** Follows the rate of each energy route that the bot publishes in `Memory.stats`, summed over its colonies. */
export class FlowReader {
  readonly #world: World;
  readonly #sources = new Map<string, string>();
  #rates: [curve: string, rate: number][] = [];
  #nextLook = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** Curves are named `flow.in.<place>` and `flow.out.<place>`. */
  rates(tick: number): [curve: string, rate: number][] {
    if (tick < this.#nextLook) return this.#rates;
    this.#nextLook = tick + STATS_TICKS;
    const { rooms = {} } = readStats(this.#world.bot) as Stats;
    const routes = Object.values(rooms).flatMap((room) => Object.entries(room?.logistics?.routes ?? {}));
    this.#rates = routes.flatMap(([name, { rate }]) => {
      const [way, place, link] = name.split("_");
      // What haulers move to and from the hub's link is counted on the link's own routes.
      if (!rate || place === "link") return [];
      return [[`flow.${way}.${this.#label(place)}${link ? " by link" : ""}`, rate]];
    });
    return this.#rates;
  }

  #label(place: string): string {
    if (!this.#sources.has(place)) {
      const [source] = this.#world.objects({ _id: place });
      this.#sources.set(place, source ? `source ${source.room} ${source.x},${source.y}` : (PLACES.get(place) ?? place));
    }
    return this.#sources.get(place)!;
  }
}
