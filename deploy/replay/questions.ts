// Another build may number its questions and orders otherwise, so a call is known by names and not by numbers.
import type { Call, Value } from "../../js/recording/format.ts";
import { UserError } from "../cli/errors.ts";

/** For each function that takes a number from a table: which argument it is, and which one of `bindTables` names it. */
const NUMBERED: Record<string, [argument: number, table: number] | undefined> = {
  ask: [0, 0],
  order: [0, 1],
  property: [1, 2],
};

/** The name of a function and its arguments, with a name in place of any number from a table. */
export type Question = [name: string, ...args: Value[]];

/** What one build told of its functions and its numbers as it started. */
export class Vocabulary {
  /** The type of each function's result, in Rust. */
  #results = new Map<string, string | undefined>();
  #tables: string[][] = [];
  /** The types of structure, the resources and the body parts. */
  codes: string[][] = [];

  learn([name, args]: Call): void {
    const lists = (): string[][] => args.map((list) => String(list).split(","));
    if (name === "declare") {
      const signatures = String(args[0])
        .split(";")
        .map((signature) => signature.split("="));
      this.#results = new Map(signatures.map((parts) => [parts[0], parts.at(-1)]));
    }
    if (name === "bindTables") this.#tables = lists();
    if (name === "defineCodes") this.codes = lists();
  }

  isIntent(name: string): boolean {
    return this.#results.get(name) === "i32";
  }

  /** Whether the function gives nothing back, as when it writes to Memory or the log. */
  isOutput(name: string): boolean {
    return !this.#results.get(name);
  }

  question([name, args]: Call): Question {
    const [argument, table = 0] = NUMBERED[name] ?? [];
    return [
      name,
      ...args.map((arg, place) => (place === argument ? (this.#tables[table]?.[Number(arg)] ?? arg) : arg)),
    ];
  }

  /** These numbers lie inside answers, where they cannot be translated. A list may grow at its end. */
  checkCodes(recorded: Vocabulary): void {
    const fits = (list: string[], family: number) => list.every((name, code) => this.codes[family]?.[code] === name);
    if (recorded.codes.every(fits)) return;
    throw new UserError(
      "This build numbers the game's structures, resources or body parts otherwise than the recorded one. Record again with it.",
    );
  }
}
