import { once } from "node:events";
import { connect } from "node:net";
import type { Address } from "../cli/options.ts";
import type { Stats } from "../live/stats.ts";

/** While Graphite is down, this many points are kept for it. Beyond that the oldest samples go. */
export const BUFFERED_POINTS = 500_000;
const PATIENCE_MS = 10_000;

/** Sends samples in Graphite's plain text protocol. A point that is sent twice only overwrites itself. */
export class Graphite {
  dropped = 0;
  readonly #address: Address;
  readonly #prefix: string;
  readonly #samples: { text: string; points: number }[] = [];

  constructor(address: Address, prefix: string) {
    this.#address = address;
    this.#prefix = prefix;
  }

  get waiting(): number {
    return this.#samples.reduce((sum, { points }) => sum + points, 0);
  }

  add(stats: Stats, time: Date): void {
    const seconds = Math.floor(time.getTime() / 1000);
    const lines = [...stats].map(([key, value]) => `${this.#prefix}.${key} ${value} ${seconds}\n`);
    this.#samples.push({ text: lines.join(""), points: lines.length });
    while (this.waiting > BUFFERED_POINTS) this.dropped += this.#samples.shift()?.points ?? 0;
  }

  /** Sends all that waits. Graphite never answers, so its closing the connection after us is the receipt. */
  async flush(): Promise<void> {
    const socket = connect(this.#address).setTimeout(PATIENCE_MS, () => socket.destroy(new Error("no answer")));
    socket.resume().end(this.#samples.map(({ text }) => text).join(""));
    await once(socket, "close");
    this.#samples.length = 0;
  }
}
