import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { UserError } from "../cli/errors.ts";
import type { Address } from "../cli/options.ts";
import type { Stats } from "../live/stats.ts";

/** The key after each of these names one of several like things, which Prometheus wants as a label. */
const LABELS = new Map([
  ["rooms", "room"],
  ["sources", "source"],
  ["classes", "class"],
  ["stages", "stage"],
  ["roles", "role"],
]);

function series(key: string, server: string): { name: string; labels: string } {
  const parts = key.split(".");
  const [words, labels] = [["screeps"], [`server="${server}"`]];
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    words.push(part.replace(/(?<=[a-z\d])(?=[A-Z])|-/g, "_").toLowerCase());
    if (LABELS.has(part) && parts.length > 0) labels.push(`${LABELS.get(part)}="${parts.shift()}"`);
  }
  return { name: words.join("_"), labels: labels.join(",") };
}

/** Prometheus's text format, in which the lines of one metric stand together. */
export function exposition(stats: Stats, server: string): string {
  const all = [...stats].map(([key, value]) => ({ ...series(key, server), value }));
  const metrics = [...Map.groupBy(all, ({ name }) => name)];
  const lines = metrics.flatMap(([name, members]) => [
    `# TYPE ${name} untyped`,
    ...members.map(({ labels, value }) => `${name}{${labels}} ${value}`),
  ]);
  return lines.map((line) => `${line}\n`).join("");
}

/** A scrape gets the last sample and causes no request to the game, so no scraper can use up the rate limit. */
export async function serveMetrics({ host, port }: Address, text: () => string): Promise<Server> {
  const server = createServer((request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") return void response.writeHead(404).end("See /metrics.\n");
    response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(text());
  });
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot listen on ${host}:${port} (${code}). Give --prometheus a free port of this machine.`);
  });
  return server;
}
