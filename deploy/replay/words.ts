// Intents and questions in a player's words.
import { roomNameOf } from "../../js/room-name.ts";
import type { Value } from "../../js/recording/format.ts";
import type { Recording } from "./file.ts";
import type { Question } from "./questions.ts";

const DIRECTIONS = ["", "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"];

type Meaning = "object" | "direction" | "position" | "room" | "resource" | "structure" | "body" | "plain" | "unused";

function all(names: string, meanings: Meaning[]): Record<string, Meaning[]> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, meanings]));
}

/** What follows the actor. An order that is not listed is still compared, and shown with its bare numbers. */
const ORDERS: Record<string, Meaning[] | undefined> = {
  ...all(
    `harvest build repair upgrade pickup attack heal reserve boost shoot claim attackController generateSafeMode recycle
      renew dismantle healFar`,
    ["object"],
  ),
  ...all("transfer withdraw", ["object", "resource", "plain"]),
  move: ["direction"],
  ...all("moveTo launchNuke", ["position"]),
  drop: ["unused", "resource", "plain"],
  sendEnergy: ["object", "plain"],
  react: ["object", "object"],
  produce: ["resource"],
  send: ["resource", "plain", "room"],
  observe: ["room"],
};

/** The same for the bridge's own functions, from their first argument. */
const FUNCTIONS: Record<string, Meaning[] | undefined> = {
  spawn: ["object", "plain", "body"],
  sign: ["object", "object", "plain"],

  placeSite: ["position", "structure"],
  deal: ["plain", "plain", "room"],
  placeOrder: ["plain", "resource", "plain", "plain", "room"],
  ...all("terrain roomStatus", ["room"]),
};

const SUBJECTS: Record<string, Meaning[] | undefined> = {
  ...all("survey sketch control loot foreignCreeps nukes aggressors sign", ["room"]),
  ...all("name body stock", ["object"]),
  ...all("recipe market history", ["resource"]),
};

const LONGEST_ARGUMENT = 120;

export class Words {
  readonly #names: Record<number, string | undefined>;
  readonly #codes: string[][];

  constructor({ ticks }: Recording, codes: string[][]) {
    this.#names = Object.assign({}, ...ticks.map(({ names }) => names));
    this.#codes = codes;
  }

  /** Who carries an intent out. */
  actor([name, ...args]: Question): string {
    if (name === "order") return this.#say("object", args[1]);
    if (name === "orderPowerCreep") return `power creep ${args[0]}`;
    return FUNCTIONS[name]?.[0] === "object" ? this.#say("object", args[0]) : "the account";
  }

  action([name, ...args]: Question): string {
    if (name === "order") return this.#phrase(args[0], args.slice(2), ORDERS[String(args[0])]);
    if (name === "orderPowerCreep")
      return this.#phrase(args[1], args.slice(2), args[3] ? ["plain", "object"] : undefined);
    const skipped = FUNCTIONS[name]?.[0] === "object" ? 1 : 0;
    return this.#phrase(name, args.slice(skipped), FUNCTIONS[name]?.slice(skipped));
  }

  question([name, ...args]: Question): string {
    if (name === "property") return `${args[1]} of ${this.#say("object", args[0])}`;
    if (name === "ask") return this.#phrase(args[0], args.slice(1), SUBJECTS[String(args[0])]);
    return this.#phrase(name, args, FUNCTIONS[name]);
  }

  #phrase(verb: Value, args: Value[], meanings: Meaning[] | undefined): string {
    const used = args.slice(0, args.findLastIndex((arg) => arg !== 0) + 1);
    const parts = (meanings ?? used.map((): Meaning => "plain")).map((meaning, place) =>
      this.#say(meaning, args[place]),
    );
    return `${verb} ${parts.filter(Boolean).join(", ")}`.trim();
  }

  #say(meaning: Meaning, value: Value): string {
    const [number, [structures, resources, parts]] = [Number(value), this.#codes];
    const ways: Record<Meaning, () => string | undefined> = {
      object: () => this.#names[number] ?? `an object that the recording does not name (${number})`,
      direction: () => DIRECTIONS[number],
      position: () => `${roomNameOf(number >>> 16)}:${(number >>> 8) & 0xff},${number & 0xff}`,
      room: () => roomNameOf(number),
      resource: () => resources[number],
      structure: () => structures[number],
      body: () =>
        [...Map.groupBy(value as number[], (code) => parts[code])]
          .map(([part, { length }]) => `${length} ${part}`)
          .join(" "),
      plain: () => JSON.stringify(value).slice(0, LONGEST_ARGUMENT),
      unused: () => "",
    };
    return ways[meaning]() ?? String(value);
  }
}
