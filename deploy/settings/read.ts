// Reads a settings file by the schema. Each choice remembers its place, so that a pull can change just that.
import { readFileSync, statSync } from "node:fs";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { UserError } from "../cli/errors.ts";
import { parseYaml } from "../cli/yaml.ts";
import { type Choice, type Choices, isSame, subjectOf, type Value } from "./choices.ts";
import { inAnyCase, referenceOf, resolved, SCHEMA, type Schema, validOf, valueOf } from "./schema.ts";

/** The bot keeps a copy in Memory, which holds 2 MB. */
const MOST_BYTES = 200_000;
const MOST_CHOICES = 3000;
const QUOTE_LIMIT = 40;

export interface Written extends Choice {
  /** The list that holds its item, or the mapping that holds its pair. */
  holder: YAMLMap | YAMLSeq;
  entry: unknown;
  line: number;
}

export interface SettingsFile {
  path: string;
  document: Document;
  choices: Choices<Written>;
}

/** A place in the document, with the schema's name for it. */
interface Place {
  path: string[];
  holder: YAMLMap | YAMLSeq;
  entry: unknown;
  /** What a message points at. */
  key: unknown;
  /** It comes from a YAML merge, which the mapping's own keys outrank. */
  isMerged: boolean;
}

export function readText(path: string): string {
  try {
    if (statSync(path).size <= MOST_BYTES) return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      code === "ENOENT"
        ? `There is no settings file ${path}. 'qm settings pull' writes one from a running bot.`
        : `Cannot read ${path} (${code}). Give a file that you may read.`,
    );
  }
  throw new UserError(`${path} is larger than the ${MOST_BYTES / 1000} kB that a settings file may be.`);
}

/** A file that says nothing is more likely cut short than meant, and would drop every earlier choice. */
export function readSettings(path: string): SettingsFile {
  const file = parseSettings(path, readText(path));
  if (isMap(file.document.contents)) return file;
  throw new UserError(`${path} holds no settings. For the defaults, write "preset: growth" in it.`);
}

export function parseSettings(path: string, text: string): SettingsFile {
  return new Reader(path, text).read();
}

class Reader {
  readonly #file: SettingsFile;
  readonly #lines = new LineCounter();

  constructor(path: string, text: string) {
    this.#file = { path, document: parseYaml(path, text, { lineCounter: this.#lines }), choices: new Map() };
  }

  read(): SettingsFile {
    const { contents } = this.#file.document;
    if (!isEmpty(contents)) this.#mapping(contents, SCHEMA, [], contents, false);
    return this.#file;
  }

  #mapping(node: unknown, schema: Schema, path: string[], at: unknown, isMerged: boolean): void {
    if (!isMap(node))
      this.#refuse(at, `${nameOf(path)} takes lines of "name: value", saved as UTF-8, not ${quote(node)}`);
    if (node.items.length > (schema.maxProperties ?? Infinity)) this.#refuse(at, tooMany(path, schema.maxProperties));
    const isMerge = ({ key }: Pair): boolean => textOf(key) === "<<" && !isMerged;
    for (const pair of node.items.filter((each) => !isMerge(each))) {
      const [name, inner] = this.#property(pair.key, schema, path);
      this.#any(pair.value, inner, {
        path: pathOf(path, name, inner),
        holder: node,
        entry: pair,
        key: pair.key,
        isMerged,
      });
    }
    for (const { key, value } of node.items.filter(isMerge)) {
      for (const source of isSeq(value) ? value.items : [value])
        this.#mapping(this.#follow(source), schema, path, key, true);
    }
  }

  #property(key: unknown, schema: Schema, path: string[]): [name: string, schema: Schema] {
    const text = textOf(key) ?? "";
    const { properties = {}, propertyNames, additionalProperties } = schema;
    if (propertyNames && additionalProperties) {
      const names = resolved(propertyNames);
      const name =
        valueOf(names, text) ??
        this.#refuse(key, `a name under ${nameOf(path)} is ${validOf(names)}, not ${quote(key)}`);
      return [String(name), additionalProperties];
    }
    const name =
      inAnyCase(Object.keys(properties), text) ?? this.#refuse(key, unknownKey(key, Object.keys(properties), path));
    return [name, properties[name]];
  }

  #any(given: unknown, reference: Schema, place: Place): void {
    const [node, schema] = [this.#follow(given), resolved(reference)];
    if (!Array.isArray(schema.type)) return this.#scalar(node, schema, place, false);
    if (isEmpty(node)) return;
    if (!schema.items) return this.#mapping(node, schema, place.path, place.key, place.isMerged);
    if (!isSeq(node))
      this.#refuse(place.key, `${nameOf(place.path)} takes a list such as [one, two], not ${quote(node)}`);
    if (node.items.length > (schema.maxItems ?? Infinity))
      this.#refuse(place.key, tooMany(place.path, schema.maxItems));
    for (const item of node.items) {
      this.#scalar(this.#follow(item), schema.items, { ...place, holder: node, entry: item, key: item }, true);
    }
  }

  #scalar(node: unknown, schema: Schema, { path, holder, entry, key, isMerged }: Place, isItem: boolean): void {
    const text = isEmpty(node) ? "" : textOf(node);
    const value: Value =
      (text === undefined ? undefined : valueOf(schema, text)) ??
      this.#refuse(key, `${nameOf(path)} takes ${validOf(schema)}, not ${quote(node)}`);
    if (isItem && String(value).includes(","))
      this.#refuse(key, `${quote(node)} is several names; give each its own "- " line`);
    // A pull would write the name 007 as the number that YAML takes it for.
    if (typeof value === "string" && isScalar(node) && !isEmpty(node)) node.value = text;
    const choice = { path, value, isItem, holder, entry, line: this.#lineOf(key) };
    const { choices } = this.#file;
    const earlier = choices.get(subjectOf(choice));
    if (!earlier) choices.set(subjectOf(choice), choice);
    else if (!isMerged && !isSame(earlier, choice)) {
      this.#refuse(key, `${isItem ? quote(node) : nameOf(path)} is also in line ${earlier.line}, which says otherwise`);
    }
    if (choices.size > MOST_CHOICES) this.#refuse(key, `a file holds at most ${MOST_CHOICES} values`);
  }

  #follow(node: unknown): unknown {
    if (!isAlias(node)) return node;
    return (
      node.resolve(this.#file.document) ??
      this.#refuse(node, "this alias has no anchor; put quotes round text that begins with *")
    );
  }

  #lineOf(node: unknown): number {
    return this.#lines.linePos((isNode(node) && node.range?.[0]) || 0).line;
  }

  #refuse(at: unknown, cause: string): never {
    throw new UserError(`${this.#file.path}, line ${this.#lineOf(at)}: ${cause}. Nothing was changed.`);
  }
}

function isEmpty(node: unknown): boolean {
  return node === null || (isScalar(node) && node.value === null);
}

/** As it was typed, so that a player named 007 or true keeps that name. */
function textOf(node: unknown): string | undefined {
  return isScalar(node) ? (node.source ?? String(node.value)) : undefined;
}

function quote(node: unknown): string {
  if (isEmpty(node)) return "nothing";
  return isScalar(node) ? JSON.stringify(textOf(node)?.slice(0, QUOTE_LIMIT)) : isSeq(node) ? "a list" : "a section";
}

function nameOf(path: string[]): string {
  return path.at(-1) ?? "the file";
}

function tooMany(path: string[], most: number | undefined): string {
  return `${nameOf(path)} takes at most ${most} entries`;
}

/** A setting has one path, whether it is written whole or under its group. */
function pathOf(path: string[], name: string, schema: Schema): string[] {
  const setting = referenceOf(schema);
  return setting === undefined ? [...path, name] : [...path.slice(0, path.indexOf("settings") + 1), setting];
}

function unknownKey(key: unknown, names: string[], path: string[]): string {
  const text = textOf(key) ?? "";
  const inner = path.slice(path.indexOf("settings") + 1);
  const whole = path.includes("settings") ? [...inner, text].join(".") : text;
  const settings = Object.keys(SCHEMA.definitions).filter((name) => name.includes("."));
  const groups = [...new Set(settings.map((name) => name.split(".")[0]))];
  const isKnown = inAnyCase([...settings, ...groups], whole) !== undefined;
  if (isKnown && !path.includes("settings")) return `${quote(key)} belongs under "settings:"`;
  if (isKnown) return `${quote(key)} holds for the whole empire, so it belongs under the "settings:" outside "rooms:"`;
  const akin = names.filter((name) => name.toLowerCase().startsWith(`${text.toLowerCase().split(".")[0]}.`));
  const valid = akin.length > 0 ? akin : names.filter((name) => !name.includes("."));
  return `there is no key ${quote(key)} in ${nameOf(path)}; valid: ${valid.join(", ")}`;
}
