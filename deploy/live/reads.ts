// Which console lines only read. JavaScript cannot be judged in general, so all but two plain forms count as writes.

/** The `debug` commands that change nothing, whatever their arguments. A test holds each to that. */
export const VIEWS: readonly string[] = [
  "help",
  "status",
  "why",
  "get",
  "governor",
  "leases",
  "cpu",
  "memory",
  "faults",
  "alerts",
  "plan",
  "sites",
  "repairs",
  "economy",
  "ledger",
  "alarms",
  "population",
  "creeps",
  "creep",
  "hauling",
  "links",
  "routes",
  "route",
  "intel",
  "scouting",
  "operations",
  "remotes",
  "colonies",
  "deposits",
  "allocation",
  "defense",
  "players",
  "industry",
  "balance",
];

const LITERAL = String.raw`\s*(?:"[^"\\\n]*"|'[^'\\\n]*'|-?\d+(?:\.\d+)?|true|false|null)\s*`;
const PATH = new RegExp(String.raw`^(?:Game|Memory)(?:\.[A-Za-z_$][\w$]*|\[${LITERAL}\])*;?$`);
const CALL = new RegExp(String.raw`^debug\.(\w+)\((?:\s*|${LITERAL}(?:,${LITERAL})*)\);?$`);

export function isRead(line: string): boolean {
  const text = line.trim();
  return PATH.test(text) || VIEWS.includes(CALL.exec(text)?.[1].toLowerCase() ?? "");
}
