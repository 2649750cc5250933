/** A recording's lines, compressed a block at a time, so that no tick pays for much and a timeout spoils nothing. */

import { cpuLeft } from "../module.ts";

declare function require(name: "./compress.ts"): typeof import("./compress.ts");

const BLOCK_LENGTH = 128 * 1024;
const BLOCKS_PER_TICK = 2;
/** The CPU that a tick must have left to compress a block. */
const HEADROOM = 100;
/** Text that waits for CPU counts as full from here on, which bounds the heap. */
const MOST_WAITING = 8 * 1024 * 1024;
/** A block's quotes and comma in the parcel. */
const PUNCTUATION = 3;

export class Reel {
  private waiting = "";
  /** Each with the length and the whole lines of all up to it. */
  private readonly blocks: { text: string; length: number; lines: number }[] = [];

  get isPacked(): boolean {
    return this.waiting === "";
  }

  append(line: string): void {
    this.waiting += line;
  }

  exceeds(length: number): boolean {
    return (this.blocks.at(-1)?.length ?? 0) > length || this.waiting.length > MOST_WAITING;
  }

  /** Compresses whole blocks, and at the end of a recording the rest. */
  pack(isEnding: boolean): void {
    const isDue = (): boolean => this.waiting.length >= (isEnding ? 1 : BLOCK_LENGTH);
    for (let count = 0; count < BLOCKS_PER_TICK && isDue() && cpuLeft() > HEADROOM; count++) {
      const part = this.waiting.slice(0, BLOCK_LENGTH);
      // The library builds its tables as it loads, which no global reset should pay for.
      const text = require("./compress.ts").compress(part);
      const { length = 0, lines = 0 } = this.blocks.at(-1) ?? {};
      this.blocks.push({
        text,
        length: length + text.length + PUNCTUATION,
        lines: lines + part.split("\n").length - 1,
      });
      this.waiting = this.waiting.slice(BLOCK_LENGTH);
    }
  }

  /** The first blocks, as far as they fit in that many characters, and the whole lines in them. */
  within(length: number): { blocks: string[]; lines: number } {
    const fitting = this.blocks.filter((block) => block.length <= length);
    return { blocks: fitting.map(({ text }) => text), lines: fitting.at(-1)?.lines ?? 0 };
  }
}
