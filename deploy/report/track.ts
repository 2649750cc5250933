import type { Track } from "./data.ts";

/** Builds a track from values given in tick order. */
export class TrackWriter {
  readonly track: Track = [];
  #tick = 0;
  #value = 0;

  set(tick: number, value: number): void {
    if (value === this.#value) return;
    this.track.push(tick - this.#tick, value - this.#value);
    this.#tick = tick;
    this.#value = value;
  }
}

/** A track unpacked for look-up: `values[i]` holds from `ticks[i]` on. */
export class TrackReader {
  readonly ticks: number[] = [];
  readonly values: number[] = [];

  constructor(track: Track) {
    let tick = 0;
    let value = 0;
    for (let index = 0; index < track.length; index += 2) {
      this.ticks.push((tick += track[index]!));
      this.values.push((value += track[index + 1]!));
    }
  }

  at(tick: number): number {
    let low = 0;
    let high = this.ticks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ticks[middle]! <= tick) low = middle + 1;
      else high = middle;
    }
    return this.values[low - 1] ?? 0;
  }
}
