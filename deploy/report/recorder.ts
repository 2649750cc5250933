import type { World } from "../engine/index.ts";
import { consoleLines } from "./console.ts";
import { CurveRecorder } from "./curves.ts";
import type { Report } from "./data.ts";
import { knownRooms } from "./empire.ts";
import { RoomRecorder } from "./rooms.ts";
import { TimelineRecorder } from "./timelines.ts";
import { writeReport } from "./write.ts";

/**
 * Watches a world from now on. Create it after staging, so that the first frame shows the staged world:
 *
 *     const recorder = new Recorder(world);
 *     await world.run(500);
 *     await recorder.write("siege.html");
 */
export class Recorder {
  readonly #world: World;
  readonly #from: number;
  readonly #rooms: RoomRecorder;
  readonly #curves: CurveRecorder;
  readonly #timelines = new TimelineRecorder();

  constructor(world: World) {
    this.#world = world;
    this.#from = this.#tick;
    this.#rooms = new RoomRecorder(world, this.#from);
    this.#curves = new CurveRecorder(world, this.#from);
    this.#observe();
    world.onTick(() => this.#observe());
  }

  report(title: string, subtitle: string = ""): Report {
    const { logs, errors, costs } = this.#world.bot;
    const recorded = <T extends { time: number }>(events: T[]): T[] => events.filter(({ time }) => time > this.#from);
    const spent = recorded(costs);
    const mean = (key: "code" | "fees"): number =>
      spent.reduce((sum, cost) => sum + cost[key], 0) / (spent.length || 1);
    return {
      title,
      subtitle,
      from: this.#from,
      to: this.#tick,
      rooms: this.#rooms.rooms(),
      empire: knownRooms(this.#world),
      milestones: this.#rooms.milestones,
      curves: this.#curves.curves(),
      timelines: this.#timelines.timelines(),
      console: consoleLines(recorded(logs), recorded(errors)),
      totals: {
        controlPoints: this.#curves.controlPoints,
        creeps: this.#rooms.creepCount,
        codeCpu: mean("code"),
        intentCpu: mean("fees"),
        errors: recorded(errors).length,
      },
    };
  }

  /** Writes the report of the run so far, and returns its size in bytes. */
  write(path: string, title: string = "Quartermaster"): Promise<number> {
    return writeReport(this.report(title), path);
  }

  /** The last tick that has been played. */
  get #tick(): number {
    return this.#world.time - 1;
  }

  #observe(): void {
    const objects = this.#rooms.observe(this.#tick);
    this.#curves.observe(this.#tick, objects);
    this.#timelines.observe(this.#tick, this.#world.bot);
  }
}
