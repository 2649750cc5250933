import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../cli/errors.ts";
import { statePath } from "./state.ts";

/** A change to a server, as the audit log tells it: a verb and a few facts, never code or credentials. */
export interface Change {
  action: string;
  [fact: string]: string | number;
}

/** Appends one JSON line to the audit log. It throws if it cannot, so that no write goes unrecorded. */
export function audit(entry: Change, redact: (text: string) => string): void {
  const path = statePath("audit.jsonl");
  const line = JSON.stringify({ time: new Date().toISOString(), ...entry }, (_key, value: unknown) =>
    typeof value === "string" ? redact(value) : value,
  );
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${line}\n`, { mode: 0o600 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write the audit log ${path} (${code}). Set XDG_STATE_HOME to a writable folder.`);
  }
}
