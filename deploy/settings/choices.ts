// Settings as a flat set of choices, in which a file and a running bot can be compared.
import { isDeepStrictEqual } from "node:util";
import { isMapping, type Mapping } from "../live/credentials-file.ts";

export type Value = string | number | boolean;

/** One value, or one item of a list. */
export interface Choice {
  /** As in the document, such as `["rooms", "W7N3", "settings", "remotes.rooms"]`. */
  path: string[];
  value: Value;
  isItem: boolean;
}

/** By what each is a choice about. */
export type Choices<T extends Choice = Choice> = Map<string, T>;

export interface Difference<T extends Choice = Choice> {
  from: T | undefined;
  to: Choice | undefined;
}

const DEFAULT_PRESET: Choice = { path: ["preset"], value: "growth", isItem: false };

/** A player is on one list at most, in whatever letter case. */
export function subjectOf({ path, value, isItem }: Choice): string {
  if (!isItem) return path.join(" ");
  return `${path[0] === "avoid" ? "room" : "player"} ${String(value).toLowerCase()}`;
}

export function choicesOf(list: Choice[]): Choices {
  return new Map(list.map((choice) => [subjectOf(choice), choice]));
}

/** From the form that `debug.settings()` gives and the bot takes. */
export function fromDocument(document: unknown): Choices {
  const flatten = (value: unknown, path: string[]): Choice[] => {
    if (Array.isArray(value)) return value.map((item) => ({ path, value: item, isItem: true }));
    if (isMapping(value)) return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
    return value === null || value === undefined ? [] : [{ path, value: value as Value, isItem: false }];
  };
  return choicesOf(flatten(document, []));
}

export function toDocument(choices: Choices): Mapping {
  const document: Mapping = {};
  for (const { path, value, isItem } of choices.values()) {
    const holder = path.slice(0, -1).reduce((at, key) => (at[key] ??= {}) as Mapping, document);
    const key = path.at(-1) as string;
    holder[key] = isItem ? [...((holder[key] ?? []) as Value[]), value] : value;
  }
  return document;
}

/** The same with the default preset spelt out, if none is named. */
export function withPreset<T extends Choice>(choices: Choices<T>): Choices<T | Choice> {
  return new Map<string, T | Choice>([["preset", DEFAULT_PRESET], ...choices]);
}

export function isSame(one: Choice | undefined, other: Choice | undefined): boolean {
  return one?.value === other?.value && isDeepStrictEqual(one?.path, other?.path);
}

export function differences<T extends Choice>(from: Choices<T>, to: Choices): Difference<T>[] {
  const subjects = [...new Set([...from.keys(), ...to.keys()])];
  const all = subjects.map((subject) => ({ from: from.get(subject), to: to.get(subject) }));
  return all.filter((pair) => !isSame(pair.from, pair.to));
}

/** In a player's words: `remotes.rooms in W7N3: 4`, or `allies: "Alice"`. */
export function describe({ path, value }: Choice): string {
  const [place, [part, name]] = path[0] === "rooms" ? [` in ${path[1]}`, path.slice(2)] : ["", path];
  const what = name === undefined ? part : part === "settings" ? name : `${part.slice(0, -1)} of ${name}`;
  return `${what}${place}: ${JSON.stringify(value)}`;
}

/** As a diff does it: `-` for what goes, and `+` for what comes. */
export function linesOf(changes: Difference[]): string[] {
  return changes.flatMap(({ from, to }) => [
    ...(from ? [`- ${describe(from)}`] : []),
    ...(to ? [`+ ${describe(to)}`] : []),
  ]);
}
