import type { RoomObject, World } from "../engine/index.ts";
import type { Curves } from "./data.ts";
import { FlowReader } from "./flows.ts";
import { energyOf, roleOf } from "./things.ts";

/** About as many as a chart is wide. */
const MOST_POINTS = 400;

const ENERGY_CURVES: Record<string, string> = {
  spawn: "energy.spawning",
  extension: "energy.spawning",
  container: "energy.stored",
  storage: "energy.stored",
  terminal: "energy.stored",
  link: "energy.stored",
  creep: "energy.carried",
  energy: "energy.dropped",
};

/** Samples the curves on every tick, and thins them out at the end. */
export class CurveRecorder {
  readonly #world: World;
  readonly #from: number;
  readonly #pointsBefore: number;
  /** By ticks since the start. A hole is 0. */
  readonly #samples = new Map<string, number[]>();
  readonly #flows: FlowReader;
  #length = 0;

  constructor(world: World, from: number) {
    this.#world = world;
    this.#from = from;
    this.#flows = new FlowReader(world);
    this.#pointsBefore = world.bot.controlPoints;
  }

  /** Those earned since the recording began. */
  get controlPoints(): number {
    return this.#world.bot.controlPoints - this.#pointsBefore;
  }

  observe(tick: number, objects: RoomObject[]): void {
    const { bot } = this.#world;
    const index = tick - this.#from;
    this.#length = index + 1;
    const add = (name: string, amount: number): void => {
      const samples = this.#samples.get(name) ?? [];
      samples[index] = (samples[index] ?? 0) + amount;
      this.#samples.set(name, samples);
    };
    const cost = bot.costs.at(-1);
    add("controlPoints", this.controlPoints);
    add("cpu.bucket", bot.bucket);
    add("cpu.code", cost?.time === tick ? cost.code : 0);
    add("cpu.intents", cost?.time === tick ? cost.fees : 0);
    for (const [name, rate] of this.#flows.rates(tick)) add(name, rate);
    for (const object of objects) {
      if (object.user && object.user !== bot.id) continue;
      if (object.type in ENERGY_CURVES) add(ENERGY_CURVES[object.type], energyOf(object));
      if (object.type === "creep") add(`population.${roleOf(object.name)}`, 1);
    }
  }

  /** Each point sums up the ticks since the one before: by their mean, or for a running count by the last. */
  curves(): Curves {
    const last = this.#length - 1;
    const width = Math.ceil(last / MOST_POINTS) || 1;
    const ends = Array.from({ length: Math.ceil(last / width) + 1 }, (_, point) => Math.min(point * width, last));
    const values = [...this.#samples].map(([name, samples]) => {
      const isCount = name === "controlPoints" || name.startsWith("population.");
      const points = ends.map((end, point) => {
        const start = isCount || point === 0 ? end : ends[point - 1] + 1;
        const mean = samples.slice(start, end + 1).reduce((sum, sample) => sum + sample, 0) / (end + 1 - start);
        return Number(mean.toFixed(/^(cpu\.code|cpu\.intents|flow\.)/.test(name) ? 2 : 0));
      });
      return [name, points];
    });
    return { ticks: ends.map((end) => this.#from + end), values: Object.fromEntries(values) };
  }
}
