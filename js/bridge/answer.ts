/**
 * Answers travel to wasm as 32-bit words, which is far cheaper than objects or text.
 * `src/host/answer.rs` reads them back in the order in which they are put here.
 */

/** The code of a name that the bot does not know, and of an absent text. */
export const NONE = 0xffff;

let words = new Uint32Array(4096);
let length = 0;
const texts: string[] = [];

/** Counts the answers, by which a recording sees that a call has given one. */
export let answers = 0;

export function lastAnswer(): [words: number[], texts: string[]] {
  return [Array.from(words.subarray(0, length)), [...texts]];
}

export function begin(): void {
  answers++;
  length = 0;
  texts.length = 0;
}

export function put(word: number): void {
  if (length === words.length) {
    const larger = new Uint32Array(length * 2);
    larger.set(words);
    words = larger;
  }
  words[length++] = word;
}

/** Puts a count, then the items. `putItem` returns false for one that it leaves out. */
export function putList<T>(items: readonly T[], putItem: (item: T) => boolean | void): void {
  const countAt = length;
  put(0);
  let count = 0;
  for (const item of items) if (putItem(item) !== false) count++;
  words[countAt] = count;
}

/** Puts a number by which wasm may fetch the text. */
export function putText(text: string | undefined): void {
  put(text === undefined ? NONE : texts.push(text) - 1);
}

export function textAt(index: number): string {
  return texts[index] ?? "";
}

/**
 * Copies the answer to wasm's buffer and returns its length. When the buffer is too short nothing is copied,
 * and wasm asks again with a longer one.
 */
export function deliver(heap: Uint32Array, address: number, capacity: number): number {
  if (length > capacity) return length;
  const start = address >>> 2;
  for (let index = 0; index < length; index++) heap[start + index] = words[index] as number;
  return length;
}
