import type { Report, RoomRecord } from "../data.ts";

/** The overlay of traffic, and the close view of the colony. */
const SWITCHES = ["heat", "zoom"] as const;
export type Switch = (typeof SWITCHES)[number];

/** The tick and room that the whole page shows. The URL's hash can set them: `#tick=700&room=W7N3&heat=1&zoom=1`. */
export class View {
  readonly report: Report;
  tick: number;
  room: RoomRecord | undefined;
  readonly switches: Record<Switch, boolean> = { heat: false, zoom: false };
  readonly #watchers: (() => void)[] = [];

  constructor(report: Report) {
    this.report = report;
    this.tick = report.to;
    this.room = report.rooms[0];
    this.#readHash();
    addEventListener("hashchange", () => this.#readHash());
  }

  /** Calls `draw` now and after each change. */
  watch(draw: () => void): void {
    this.#watchers.push(draw);
    draw();
  }

  /** Moves to a tick, which is fractional while the replay plays. */
  seek(tick: number): void {
    this.tick = Math.min(Math.max(tick, this.report.from), this.report.to);
    this.#changed();
  }

  showRoom(name: string): void {
    this.room = this.report.rooms.find((room) => room.name === name) ?? this.room;
    this.#changed();
  }

  turn(name: Switch, on: boolean): void {
    this.switches[name] = on;
    this.#changed();
  }

  /** The hash that opens the page as it is now. */
  get hash(): string {
    const switches = SWITCHES.filter((name) => this.switches[name]).map((name) => `&${name}=1`);
    return `#tick=${Math.floor(this.tick)}&room=${this.room?.name ?? ""}${switches.join("")}`;
  }

  #readHash(): void {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const tick = Number.parseInt(wanted.get("tick") ?? "");
    for (const name of SWITCHES) this.turn(name, wanted.get(name) === "1");
    this.showRoom(wanted.get("room")?.toUpperCase() ?? "");
    if (Number.isFinite(tick)) this.seek(tick);
  }

  #changed(): void {
    for (const draw of this.#watchers) draw();
  }
}
