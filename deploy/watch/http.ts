// The web server of the watch. It has no login, so it listens on loopback and answers only its own page.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import { bundlePage, OFFLINE } from "../report/bundle.ts";
import { ROOM_NAME } from "./protocol.ts";
import { Watcher, type WatchOptions } from "./watcher.ts";

/** A page that has fallen this far behind is cut off, and begins afresh. */
const MOST_UNSENT_BYTES = 16 * 1024 * 1024;
const RETRY_MS = 1000;

/** Any port, so that an SSH tunnel works. Any other name may be a site that has pointed its own at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export interface Watch {
  url: string;
  /** Aborts when the game's server has turned the login down for good. */
  refused: AbortSignal;
  close(): void;
}

/** Serves the live page. Port 0 is any free one. `flag` is the option by which the player names another. */
export async function serveWatch(
  connection: Connection,
  { port, flag, ...options }: WatchOptions & { port: number; flag: string },
): Promise<Watch> {
  const watcher = await Watcher.open(connection, options);
  const server = createServer((request, response) => answer(watcher, request, response));
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    watcher.close();
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "is in use" : `is refused (${code})`;
    throw new UserError(`The live page cannot be served, because port ${port} ${cause}. Give another ${flag}.`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    refused: watcher.refused,
    close() {
      watcher.close();
      server.close().closeAllConnections();
    },
  };
}

let page: Promise<string> | undefined;

function answer(watcher: Watcher, { method, headers, url = "" }: IncomingMessage, response: ServerResponse): void {
  const reply = (status: number, text: string, type = "text/plain"): void =>
    void response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(text);
  if (!OWN_HOST.test(headers.host ?? "")) return reply(403, "Open this page as 127.0.0.1 or localhost.\n");
  if (method !== "GET") return reply(405, "This page only reads.\n");
  const { pathname, searchParams } = URL.parse(url, "http://localhost") ?? {};
  if (pathname === "/") {
    const body = "<main><noscript>This page needs JavaScript.</noscript></main>";
    page ??= bundlePage(join(import.meta.dirname, "page"), `${OFFLINE}; connect-src 'self'`, body);
    return void page.then(
      (html) => reply(200, html, "text/html"),
      () => reply(500, "The page could not be put together. The terminal of qm says why.\n"),
    );
  }
  // Another site could not read the answers, but its requests would use up the account's rate limit.
  if (!["same-origin", "none"].includes(headers["sec-fetch-site"] ?? "none"))
    return reply(403, "Only the page may ask.\n");
  const [room, id] = [searchParams?.get("room") ?? undefined, searchParams?.get("id") ?? ""];
  // Both go into a console line, so nothing but a name or an id may pass.
  if (pathname === "/events" && (room === undefined || ROOM_NAME.test(room))) return stream(watcher, room, response);
  if (pathname === "/inspect" && /^\w{1,32}$/.test(id))
    return void watcher.inspect(id).then((text) => reply(200, text));
  reply(404, "There is nothing here. The page is at /.\n");
}

/** Server-sent events, for which a browser reconnects by itself. */
function stream(watcher: Watcher, room: string | undefined, response: ServerResponse): void {
  response.writeHead(200, { ...HEADERS, "content-type": "text/event-stream" }).write(`retry: ${RETRY_MS}\n\n`);
  const leave = watcher.join(room, (name, data) => {
    if (response.writableLength > MOST_UNSENT_BYTES) response.destroy();
    else response.write(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  });
  response.on("close", leave);
}
