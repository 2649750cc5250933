/** One step of Mulberry32. It refers to nothing outside itself, because its source also runs in the players' isolates. */
export function nextRandom(generator: { state: number }): number {
  generator.state = (generator.state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(generator.state ^ (generator.state >>> 15), generator.state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}
