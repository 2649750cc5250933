// The game as a recording knows it. It answers by what is asked and not by the order of asking, so that another build,
// or a console line, can be served too.
import type { Call, Tick, Value } from "../../js/recording/format.ts";
import type { Recording } from "./file.ts";
import type { Answer } from "./machine.ts";
import { Vocabulary, type Question } from "./questions.ts";

/** Wasm reads it as 0, false, no text or an empty list, as its type demands. To an order it means OK. */
const BLANK: Answer = { result: "" };

interface Reply {
  tick: number;
  call: Call;
}

export class RecordedGame {
  readonly recorded = new Vocabulary();
  /** The orders of this tick so far, and the questions that it had no answer for. */
  intents: Question[] = [];
  guesses: Question[] = [];
  readonly #recording: Recording;
  readonly #playing = new Vocabulary();
  readonly #replies = new Map<string, Reply[]>();
  /** The functions that answer in words, and so end in a buffer and its capacity. */
  readonly #wordy = new Set<string>();
  /** The call that never returned. */
  readonly #failing: Call | undefined;
  readonly #sections = new Map<Value, Value | undefined>();
  #tick = 0;
  /** What is left of this tick's answers to each question. The last one stays. */
  #due = new Map<string, Call[]>();
  #texts: string[] = [];

  constructor(recording: Recording) {
    this.#recording = recording;
    for (const tick of recording.ticks) for (const call of callsOf(tick)) this.#index(tick.tick, call);
    const { failure, ticks } = recording;
    if (failure?.isInCall && !failure.timeout) this.#failing = ticks.at(-1)?.runs.at(-1)?.calls.at(-1);
  }

  beginTick(tick: Tick): void {
    [this.#tick, this.intents, this.guesses] = [tick.tick, [], []];
    this.#due = Map.groupBy(callsOf(tick), (call) => JSON.stringify(this.recorded.question(call)));
  }

  recordedIntents(tick: Tick): Question[] {
    const orders = callsOf(tick).filter(([name]) => this.recorded.isIntent(name));
    return orders.map((call) => this.recorded.question(call));
  }

  answer(name: string, all: Value[]): Answer {
    if (name === "textAt") return { result: this.#texts[Number(all[0])] ?? "" };
    const args = this.#wordy.has(name) ? all.slice(0, -2) : all;
    this.#observe(name, args);
    const question = this.#playing.question([name, args]);
    const isIntent = this.#playing.isIntent(name);
    if (isIntent) this.intents.push(question);

    const key = JSON.stringify(question);
    const due = this.#due.get(key);
    if (due) return this.#give((due.length > 1 && due.shift()) || due[0]);
    if (isIntent || this.#playing.isOutput(name)) return BLANK;
    if (name === "readSection") return { result: this.#sections.get(args[0]) };
    this.guesses.push(question);
    return this.#guess(key);
  }

  #index(tick: number, call: Call): void {
    const [name, args, result, words] = call;
    this.recorded.learn(call);
    if (words) this.#wordy.add(name);
    if (name === "readSection" && !this.#sections.has(args[0])) this.#sections.set(args[0], result);
    if (result === undefined) return;
    const key = JSON.stringify(this.recorded.question(call));
    if (!this.#replies.has(key)) this.#replies.set(key, []);
    this.#replies.get(key)?.push({ tick, call });
  }

  #observe(name: string, args: Value[]): void {
    this.#playing.learn([name, args]);
    if (name === "defineCodes") this.#playing.checkCodes(this.recorded);
    if (name === "writeSection") this.#sections.set(args[0], args[1]);
  }

  /** The answer of the nearest tick that has one. */
  #guess(key: string): Answer {
    const distance = ({ tick }: Reply): number => Math.abs(tick - this.#tick);
    const replies = this.#replies.get(key);
    return replies ? this.#give(replies.reduce((a, b) => (distance(b) < distance(a) ? b : a)).call) : BLANK;
  }

  #give(call: Call): Answer {
    if (call === this.#failing) return { thrown: this.#recording.failure?.message };
    const [, , result, words, texts] = call;
    if (texts) this.#texts = texts;
    return { result, words };
  }
}

function callsOf({ runs }: Tick): Call[] {
  return runs.flatMap(({ calls }) => calls);
}
