import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { format } from "node:util";
import { parseDocument, type ErrorCode } from "yaml";
import { UserError } from "../cli/errors.ts";

export type Mapping = Record<string, unknown>;

/** The community's `.screeps.yaml`. Entries are unchecked, so that a broken one does not block the others. */
export interface CredentialsFile {
  path: string;
  servers: Mapping;
}

const QUOTE_HINT = "Put quotes round a value that holds symbols";

// The parser's own messages quote the source, which may be a token, so only its error codes are used.
const SYNTAX_HINTS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs",
  DUPLICATE_KEY: "Remove the repeated key",
  MISSING_CHAR: "Add the missing quote, colon or space",
  MULTIPLE_DOCS: "Remove the --- that starts a second document",
  BAD_DQ_ESCAPE: "Use single quotes round a value that holds a backslash",
  BAD_SCALAR_START: QUOTE_HINT,
};

/** What pasting from a web page or a chat brings along. The parser would blame another line, or read another key. */
const PASTE_FAULTS: [line: RegExp, fault: string][] = [
  [/^\s*```/, "a Markdown fence (```) at line %d. Delete that line"],
  [/^ *([\w-]+:)?\u00a0/, "a no-break space at line %d. Type the spaces there again"],
];

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function withLowerCaseKeys(mapping: Mapping): Mapping {
  return Object.fromEntries(Object.entries(mapping).map(([key, value]) => [key.toLowerCase(), value]));
}

/** The first credentials file in the usual places. A file that is named but missing never falls through to another. */
export function findCredentialsFile(named: string | undefined = process.env.SCREEPS_CONFIG): string | undefined {
  if (named) {
    if (existsSync(named)) return resolve(named);
    throw new UserError(`The credentials file ${named} does not exist. Correct --config or SCREEPS_CONFIG.`);
  }
  const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const stems = [resolve(".screeps"), join(configHome, "screeps/config"), join(homedir(), ".screeps")];
  return stems.flatMap((stem) => [`${stem}.yaml`, `${stem}.yml`]).find((path) => existsSync(path));
}

export function readCredentialsFile(path: string): CredentialsFile {
  const content = parseYaml(path, readText(path));
  const top = isMapping(content) ? withLowerCaseKeys(content) : {};
  // The standard's text says "servers" and its example says "connections"; players have copied both.
  const servers = top.servers ?? top.connections;
  if (!isMapping(servers)) {
    throw new UserError(`${path} lists no servers. Save it as UTF-8 YAML with a "servers:" section of named entries.`);
  }
  return { path, servers };
}

function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot read ${path} (${code}). Make it a file that you may read, or pass --config.`);
  }
}

function parseYaml(path: string, text: string): unknown {
  const lines = text.split(/\r\n?|\n/);
  for (const [pattern, fault] of PASTE_FAULTS) {
    const index = lines.findIndex((line) => pattern.test(line));
    if (index >= 0) throw new UserError(`${path} has ${format(fault, index + 1)}.`);
  }
  // The failsafe schema keeps every value as text, so a password such as 007 or 1e5 stays as typed.
  const document = parseDocument(lines.join("\n"), { schema: "failsafe", merge: true, logLevel: "silent" });
  const [fault] = document.errors;
  if (fault) {
    const hint = SYNTAX_HINTS[fault.code] ?? "Check the indentation and quotes there, and that it is saved as UTF-8";
    throw new UserError(`${path} is not valid YAML at line ${fault.linePos?.[0].line ?? 1}. ${hint}.`);
  }
  try {
    return document.toJS();
  } catch {
    throw new UserError(`${path} uses a YAML alias (*name) that cannot be resolved. ${QUOTE_HINT}.`);
  }
}
