import type { Question } from "./questions.ts";
import type { Words } from "./words.ts";

/** The first actor whose intents in a tick are not the recorded ones. */
export interface Difference {
  tick: number;
  actor: string;
  /** Those of its intents that only one side has. */
  recorded: string[];
  replayed: string[];
  /** How many others differ in that tick. */
  others: number;
}

/** The intents that the other list lacks, each with its place. The game does not mind their order. */
function without(intents: Question[], others: Question[]): { place: number; intent: Question }[] {
  const left = Map.groupBy(others, (intent) => JSON.stringify(intent));
  return intents
    .map((intent, place) => ({ place, intent }))
    .filter(({ intent }) => !left.get(JSON.stringify(intent))?.pop());
}

export function compare(
  tick: number,
  recorded: Question[],
  replayed: Question[],
  words: Words,
): Difference | undefined {
  const [missing, extra] = [without(recorded, replayed), without(replayed, recorded)];
  const inOrder = [...missing, ...extra].toSorted((a, b) => a.place - b.place);
  const [actor, ...others] = new Set(inOrder.map(({ intent }) => words.actor(intent)));
  if (actor === undefined) return undefined;
  const actions = (side: typeof missing): string[] =>
    side.filter(({ intent }) => words.actor(intent) === actor).map(({ intent }) => words.action(intent));
  return { tick, actor, recorded: actions(missing), replayed: actions(extra), others: others.length };
}
