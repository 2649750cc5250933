import { format } from "node:util";
import {
  type Document,
  type DocumentOptions,
  type ErrorCode,
  parseDocument,
  type ParseOptions,
  type SchemaOptions,
} from "yaml";
import { UserError } from "./errors.ts";

export const QUOTE_HINT = "Put quotes round a value that holds symbols";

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

/** Parses a file that a player wrote. A fault is told by its line, and never quotes the text. */
export function parseYaml(
  path: string,
  text: string,
  options: ParseOptions & DocumentOptions & SchemaOptions,
): Document {
  const lines = text.split(/\r\n?|\n/);
  for (const [pattern, fault] of PASTE_FAULTS) {
    const index = lines.findIndex((line) => pattern.test(line));
    if (index >= 0) throw new UserError(`${path} has ${format(fault, index + 1)}.`);
  }
  const document = parseDocument(lines.join("\n"), { ...options, logLevel: "silent" });
  const [fault] = document.errors;
  if (fault) {
    const hint = SYNTAX_HINTS[fault.code] ?? "Check the indentation and quotes there, and that it is saved as UTF-8";
    throw new UserError(`${path} is not valid YAML at line ${fault.linePos?.[0].line ?? 1}. ${hint}.`);
  }
  return document;
}
