import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";

export const TOKEN = "35a345b9-aaaa-bbbb-cccc-66b341913f9b";
export const PASSWORD = "007-hunter";

/** Answers in place of the mock by returning a body, or true once it has dealt with the response itself. */
type Override = (response: ServerResponse) => object | true | undefined;

/** The code and Memory endpoints of the game's web API on loopback, with the real server's quirks. */
export async function mockServer(context: TestContext) {
  const mock = {
    port: 0,
    branches: { default: { main: "live code" } } as Record<string, object>,
    live: "default",
    time: 1000,
    memory: {} as Record<string, any>,
    /** The token that is valid now. */
    token: TOKEN,
    /** Asked of every request and socket, if set. */
    serverPassword: undefined as string | undefined,
    /** As with screepsmod-auth, signing in and a valid token then need no server password. */
    hasAuthMod: false,
    /** What the account owns. A server with shards lists them as `shards`. */
    owned: { rooms: ["W7N3"] } as object,
    account: { _id: "me" } as object,
    sockets: new Set<Duplex>(),
    takesSocketLogins: true,
    /** Each request, as `METHOD path`. */
    requests: [] as string[],
    overrides: {} as Record<string, Override>,
    writes: () => mock.requests.filter((request) => request.startsWith("POST /api/user")),
  };
  const routes: Record<string, (input: any) => object> = {
    "GET /api/auth/me": () => mock.account,
    "GET /api/user/world-status": () => ({ status: "normal" }),
    "GET /api/user/rooms": () => mock.owned,
    "POST /api/user/console": () => ({}),
    "GET /api/game/time": () => ({ time: mock.time }),
    "GET /api/user/memory": ({ path }) => ({ data: path ? mock.memory[path] : mock.memory }),
    "GET /api/user/branches": () => ({
      list: Object.keys(mock.branches).map((branch) => ({ branch, activeWorld: branch === mock.live })),
    }),
    "GET /api/user/code": ({ branch }) => ({ modules: mock.branches[branch] }),
    "POST /api/user/code": ({ branch, modules }) => {
      const name = !branch || branch.startsWith("$") ? mock.live : branch;
      return mock.branches[name] ? ((mock.branches[name] = modules), {}) : { error: "branch does not exist" };
    },
    "POST /api/user/clone-branch": ({ newName, defaultModules }) => ((mock.branches[newName] = defaultModules), {}),
    "POST /api/user/delete-branch": ({ branch }) => (delete mock.branches[branch], {}),
    "POST /api/user/set-active-branch": ({ branch }) => ((mock.live = branch), {}),
  };

  const lacksPassword = ({ headers }: IncomingMessage) =>
    mock.serverPassword !== undefined && headers["x-server-password"] !== mock.serverPassword;
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, "http://127.0.0.1");
    const route = `${request.method} ${url.pathname}`;
    const input = request.method === "POST" ? JSON.parse(await text(request)) : Object.fromEntries(url.searchParams);
    const send = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    mock.requests.push(route);
    const overridden = mock.overrides[route]?.(response);
    if (overridden) return overridden === true || send(200, overridden);
    if (route === "POST /api/auth/signin") {
      return input.password === PASSWORD ? send(200, { ok: 1, token: mock.token }) : send(401, {});
    }
    const isWaived = mock.hasAuthMod && request.headers["x-token"] === mock.token;
    if (!isWaived && lacksPassword(request)) return send(200, { error: "incorrect server password" });
    if (!routes[route]) return send(404, {});
    if (request.headers["x-token"] !== mock.token) return send(401, { error: "unauthorized" });
    const body = routes[route](input);
    return send(200, "error" in body ? body : { ok: 1, ...body });
  });
  server.on("upgrade", (request, socket) => {
    if (lacksPassword(request)) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    mock.sockets.add(socket.on("close", () => mock.sockets.delete(socket)));
    acceptSocket(request, socket, mock.takesSocketLogins ? "auth ok" : "auth failed");
  });
  context.after(() => mock.sockets.forEach((socket) => socket.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  mock.port = (server.address() as AddressInfo).port;
  context.after(() => server.close().closeAllConnections());
  return mock;
}

/** As much of a WebSocket as it takes to answer the first message, which is the login, and to close. */
function acceptSocket({ headers }: IncomingMessage, socket: Duplex, answer: string): void {
  const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = `Sec-WebSocket-Accept: ${createHash("sha1").update(key).digest("base64")}`;
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n${accept}\r\n\r\n`);
  const [TEXT, CLOSE] = [0x81, 0x88];
  socket.once("data", () => socket.write(Buffer.from([TEXT, answer.length, ...Buffer.from(answer)])));
  socket.on("data", (frames: Buffer) => frames.at(-6) === CLOSE && socket.end(Buffer.from([CLOSE, 0])));
  socket.on("end", () => socket.end()).on("error", () => socket.destroy());
}

/** A loopback port on which nothing listens. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
