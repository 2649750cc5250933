// The JSON Schema that the bot's code generates, and how text from a file is read by it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Value } from "./choices.ts";

export const SCHEMA_NAME = "quartermaster.schema.json";
export const SCHEMA_TEXT = readFileSync(join(import.meta.dirname, SCHEMA_NAME), "utf8");

/** As much of JSON Schema as the generated one uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  maxItems?: number;
  maxProperties?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  propertyNames?: Schema;
  additionalProperties?: Schema | false;
}

export const SCHEMA: Schema & { definitions: Record<string, Schema> } = JSON.parse(SCHEMA_TEXT);

/** The name of the definition that a schema refers to. */
export function referenceOf({ $ref }: Schema): string | undefined {
  return $ref?.split("/").at(-1);
}

export function resolved(schema: Schema): Schema {
  return SCHEMA.definitions[referenceOf(schema) ?? ""] ?? schema;
}

export function inAnyCase(names: string[], text: string): string | undefined {
  return names.find((name) => name.toLowerCase() === text.trim().toLowerCase());
}

/** The value that text stands for, spelt as the bot spells it. Undefined if the schema does not allow it. */
export function valueOf(schema: Schema, text: string): Value | undefined {
  const { type, minimum = 0, maximum = 0, minLength = 0, maxLength = Infinity } = schema;
  if (schema.enum) return inAnyCase(schema.enum, text);
  if (schema.pattern) return new RegExp(schema.pattern).test(text.trim()) ? roomName(text) : undefined;
  if (type === "string") return text.length >= minLength && text.length <= maxLength ? text : undefined;
  if (type === "boolean") return /^(true|yes|on)$/i.test(text) || (/^(false|no|off)$/i.test(text) ? false : undefined);
  // In much of the world 1.000 is a thousand, so a whole number takes no such ending.
  const form = type === "integer" ? /^\+?\d+(_\d{3})*(\.0|(\.\d+)?e\+?\d+)?$/i : /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
  const number = form.test(text.trim()) ? Number(text.replaceAll("_", "")) : NaN;
  if (!(number >= minimum && number <= maximum)) return undefined;
  // The bot keeps a fraction in 32 bits, and shows four decimals of it.
  if (type === "number") return Math.round(Math.fround(number) * 1e4) / 1e4;
  return Number.isInteger(number) ? number : undefined;
}

function roomName(text: string): string {
  return text
    .trim()
    .toUpperCase()
    .replace(/\d+/g, (digits) => String(Number(digits)));
}

/** What `valueOf` accepts, in words. */
export function validOf(schema: Schema): string {
  if (schema.enum) return `one of ${schema.enum.join(", ")}`;
  if (schema.pattern) return "a room name such as W7N3";
  if (schema.type === "string") return `text of ${schema.minLength ?? 0} to ${schema.maxLength} characters`;
  if (schema.type === "boolean") return "true or false";
  return `${schema.type === "integer" ? "a whole number" : "a number"} from ${schema.minimum} to ${schema.maximum}`;
}
