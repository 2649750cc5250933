// Which console lines only read. JavaScript cannot be judged in general, so all but two plain forms count as writes.

import { VIEWS } from "./views.ts";

const LITERAL = String.raw`\s*(?:"[^"\\\n]*"|'[^'\\\n]*'|-?\d+(?:\.\d+)?|true|false|null)\s*`;
const PATH = new RegExp(String.raw`^(?:Game|Memory)(?:\.[A-Za-z_$][\w$]*|\[${LITERAL}\])*;?$`);
const CALL = new RegExp(String.raw`^debug\.(\w+)\((?:\s*|${LITERAL}(?:,${LITERAL})*)\);?$`);

export function isRead(line: string): boolean {
  const text = line.trim();
  return PATH.test(text) || VIEWS.some((view) => view.toLowerCase() === CALL.exec(text)?.[1].toLowerCase());
}

/** `help`, `status` or `why spawn W7N3`, as a player would type them, become the call of that view. Other lines stay. */
export function spelledOut(line: string): string {
  const [first, ...rest] = line
    .trim()
    .replace(/^(\w+)\(\);?$/, "$1")
    .split(/\s+/);
  const view = VIEWS.find((name) => name.toLowerCase() === (first === "?" ? "help" : first.toLowerCase()));
  if (!view || !rest.every((word) => /^\w[\w:,.-]*$/.test(word))) return line;
  return `debug.${view}(${rest.map((word) => JSON.stringify(word)).join(", ")})`;
}
