// Plays a recording on one instance of the bot, and notes where the two part ways.
import type { Run, Tick, Value } from "../../js/recording/format.ts";
import { UserError } from "../cli/errors.ts";
import { compare, type Difference } from "./difference.ts";
import type { Recording } from "./file.ts";
import { RecordedGame } from "./game.ts";
import type { Answer, Bridge, Crash, Machine } from "./machine.ts";
import { Words } from "./words.ts";

export interface Plan {
  start(bridge: Bridge): Machine;
  /** Whether it is the very build that was recorded, which must stop where the game stopped it. */
  isRecordedBuild: boolean;
  /** Ends with the first tick in which an intent differs. Past that, the recorded world no longer follows the bot. */
  stopsAtDifference: boolean;
  /** The last tick to play. */
  until?: number | undefined;
  /** Asked after the last tick, as a command's name and its arguments in JSON. */
  lines?: [name: string, args: string][] | undefined;
}

export interface Outcome {
  /** The last tick that was begun. */
  last: number;
  intents: { tick: number; actor: string; action: string }[];
  log: { tick: number; line: string }[];
  difference?: Difference | undefined;
  /** The first question that the recording has no answer for. */
  unanswered?: { tick: number; question: string };
  crash?: Crash & { tick: number };
  /** Each with the facts that its tick did not hold. */
  replies: { text: string; guesses: string[] }[];
}

export async function play(recording: Recording, plan: Plan): Promise<Outcome> {
  const player = new Player(recording, plan);
  try {
    return await player.play();
  } finally {
    await player.machine.close();
  }
}

class Player {
  readonly machine: Machine;
  readonly #recording: Recording;
  readonly #plan: Plan;
  readonly #game: RecordedGame;
  readonly #words: Words;
  readonly #outcome: Outcome = { last: 0, intents: [], log: [], replies: [] };
  /** In the run that failed: how many of its calls are still to come. */
  #callsLeft = Infinity;
  /** How many intents and guesses the tick had when those ran out. What follows has nothing to be compared with. */
  #atEnd: { intents: number; guesses: number } | undefined;
  /** It would otherwise be taken for the bot's own failure. */
  #refusal: UserError | undefined;

  constructor(recording: Recording, plan: Plan) {
    [this.#recording, this.#plan, this.#game] = [recording, plan, new RecordedGame(recording)];
    this.#words = new Words(recording, this.#game.recorded.codes);
    this.machine = plan.start((name, args) => this.#answer(name, args));
  }

  async play(): Promise<Outcome> {
    const { until = Infinity, stopsAtDifference, lines = [] } = this.#plan;
    const outcome = this.#outcome;
    for (const tick of this.#recording.ticks.filter((each) => each.tick <= until)) {
      await this.#playTick(tick);
      if (outcome.crash || (stopsAtDifference && outcome.difference)) return outcome;
    }
    for (const line of lines) if (!outcome.crash) await this.#ask(line);
    return outcome;
  }

  async #playTick(tick: Tick): Promise<void> {
    const [game, words, outcome] = [this.#game, this.#words, this.#outcome];
    outcome.last = tick.tick;
    game.beginTick(tick);
    for (const run of tick.runs) {
      this.#callsLeft = this.#callsBeforeFailure(run);
      if (!outcome.crash) await this.#run(run.name, run.args);
    }
    const { intents = Infinity, guesses = Infinity } = this.#atEnd ?? {};
    const [guess] = game.guesses.slice(0, guesses);
    if (guess) outcome.unanswered ??= { tick: tick.tick, question: words.question(guess) };
    const recorded = game.recordedIntents(tick);
    const late = new Set(recorded.map((intent) => JSON.stringify(intent)));
    const comparable = game.intents.filter((intent, place) => place < intents || late.has(JSON.stringify(intent)));
    outcome.difference ??= compare(tick.tick, recorded, comparable, words);
    for (const intent of game.intents) {
      outcome.intents.push({ tick: tick.tick, actor: words.actor(intent), action: words.action(intent) });
    }
  }

  #callsBeforeFailure(run: Run): number {
    const { failure, ticks } = this.#recording;
    if (!failure || run !== ticks.at(-1)?.runs.at(-1)) return Infinity;
    return run.calls.filter(([name]) => name !== "panicked").length;
  }

  async #ask([name, args]: [string, string]): Promise<void> {
    this.#game.guesses = [];
    const text = await this.#run("command", [name, args]);
    const guesses = [...new Set(this.#game.guesses.map((guess) => this.#words.question(guess)))];
    if (text !== undefined) this.#outcome.replies.push({ text, guesses });
  }

  async #run(name: string, args: string[]): Promise<string | undefined> {
    const ending = await this.machine.run(name, args);
    if (this.#refusal) throw this.#refusal;
    if ("result" in ending) return ending.result;
    this.#outcome.crash = { tick: this.#outcome.last, ...ending.crash };
    return undefined;
  }

  #answer(name: string, args: Value[]): Answer {
    const [game, { failure }] = [this.#game, this.#recording];
    if (name === "log") this.#outcome.log.push({ tick: this.#outcome.last, line: String(args[0]) });
    const isCounted = name !== "textAt";
    if (isCounted && --this.#callsLeft < 0)
      this.#atEnd ??= { intents: game.intents.length, guesses: game.guesses.length };
    const isCutOff = failure?.timeout && this.#plan.isRecordedBuild && this.#callsLeft < Number(failure.isInCall);
    if (isCutOff && this.#atEnd) return { thrown: failure.message };
    try {
      const answer = game.answer(name, args);
      return isCutOff ? { thrown: failure.message } : answer;
    } catch (error) {
      if (error instanceof UserError) this.#refusal = error;
      throw error;
    }
  }
}
