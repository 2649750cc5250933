// Every request goes through `Connection`, which wraps `screeps-api` and is read-only unless it is opened for writing.
// The game refuses with HTTP 200 and an `error` field. That is a failure here, as is an answer of the wrong shape. A
// private server's session is renewed when it ends. A new request is a small function over `connection.read(shape,
// call)` or `connection.write(change, call)`, like those in `branches.ts`.

import { setTimeout as sleep } from "node:timers/promises";
import { ScreepsAPI } from "screeps-api";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { audit, type Change } from "./audit.ts";
import { isLoopback } from "./entry.ts";
import { Failure, LoginRefused, RateLimited } from "./failure.ts";
import { Secrets } from "./secrets.ts";
import type { Target } from "./target.ts";

export const DEFAULT_TIMEOUT_SECONDS = 30;
const LONGEST_WAIT_SECONDS = 60;
const MOST_WAITS = 3;

const REMEDIES: Record<string, string> = {
  "too many branches": "Delete a branch in the game, or name an existing one",
};

export interface ConnectionOptions {
  /** Without it, every write is refused before it is sent. */
  write?: boolean;
  timeoutSeconds?: number;
}

type Call = (api: ScreepsAPI["raw"]) => unknown;

/** The one way to a server: sign-in, timeouts, rate limits, refusals as errors, and the guard and log of writes. */
export class Connection {
  readonly target: Target;
  readonly writable: boolean;
  readonly timeoutSeconds: number;
  readonly #api: ScreepsAPI;
  readonly #secrets = new Secrets();

  constructor(target: Target, { write = false, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: ConnectionOptions = {}) {
    this.target = target;
    this.writable = write;
    this.timeoutSeconds = timeoutSeconds;
    this.#api = createApi(target, timeoutSeconds);
    this.#secrets.add("token" in target.login ? target.login.token : target.login.password);
    if (target.serverPassword) this.#secrets.add(target.serverPassword);
  }

  /** The same account, with the same guards, on another shard. */
  onShard(shard: string): Connection {
    return new Connection({ ...this.target, shard }, { write: this.writable, timeoutSeconds: this.timeoutSeconds });
  }

  /** Makes a request that changes nothing, and checks the shape of its answer. */
  async read<T>(shape: z.ZodType<T>, call: Call): Promise<T> {
    const parsed = shape.safeParse(await this.#request(call));
    if (parsed.success) return parsed.data;
    throw this.#notScreeps();
  }

  /** Makes a request that changes the server. It is logged before it is sent, and again with its outcome. */
  async write(change: Change, call: Call): Promise<void> {
    if (!this.writable) throw new UserError(`This connection is read-only, so "${change.action}" was not sent.`);
    const log = (outcome: string): void =>
      audit({ server: this.target.name, url: this.target.url, ...change, outcome }, (text) =>
        this.#secrets.redact(text),
      );
    log("sending");
    try {
      await this.#request(call);
    } catch (error) {
      log(`failed: ${(error as Error).message}`);
      throw error;
    }
    log("done");
  }

  /** What a socket signs in with. The token is valid now, and may not be a minute later. */
  async session(): Promise<{ userId: string; token: string }> {
    const { _id: userId } = await this.read(z.object({ _id: z.string() }), (api) => api.auth.me());
    return { userId, token: this.#api.token };
  }

  /** Text from the game, without our secrets and without the codes by which it could steer a terminal. */
  printable(text: string): string {
    return this.#secrets.redact(text).replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
  }

  async #request(call: Call): Promise<unknown> {
    const { login } = this.target;
    const hadSession = Boolean(this.#api.token);
    if (!hadSession && "password" in login) await this.#signIn(login.username, login.password);
    let answer = await this.#patiently(() => call(this.#api.raw));
    // A private server's session lasts a minute. While it does, it also stands in for the server password.
    const isSignedOut = answer instanceof Failure ? answer.status === 401 : lacksServerPassword(answer);
    if (isSignedOut && hadSession && "password" in login) {
      await this.#signIn(login.username, login.password);
      answer = await this.#patiently(() => call(this.#api.raw));
    }
    return this.#accepted(answer);
  }

  // Not `api.auth`, which resets the address to the official server's, nor `api.req`, whose debug log shows the body.
  async #signIn(email: string, password: string): Promise<void> {
    const post = async (): Promise<unknown> =>
      (await this.#api.http.post("/api/auth/signin", { email, password })).data;
    const { token } = this.#accepted(await this.#patiently(post));
    if (typeof token !== "string") throw this.#notScreeps();
    this.#api.token = token;
  }

  /** Sends a request, and sends it again after each short wait that a 429 asks for. */
  async #patiently(send: () => unknown): Promise<unknown> {
    for (let waits = 0; ; waits++) {
      // The library throws only on a body that it cannot take apart.
      const answer = await Promise.resolve(send()).catch(() => undefined);
      const limited = answer instanceof Failure && answer.status === 429;
      if (!limited || waits === MOST_WAITS || answer.waitSeconds > LONGEST_WAIT_SECONDS) return answer;
      console.error(`"${this.target.name}" is rate limited; waiting ${answer.waitSeconds} s as told.`);
      await sleep(answer.waitSeconds * 1000);
    }
  }

  /** The game refuses with HTTP 200 and an `error` field, so only `ok` counts as success. */
  #accepted(answer: unknown): Record<string, unknown> {
    const quote = (text: string): string => {
      const { token } = this.#api;
      return this.#secrets.quote(token ? text.replaceAll(token, "[hidden]") : text);
    };
    if (answer instanceof Failure) {
      const message = answer.explain(this.target, this.timeoutSeconds, quote);
      if (answer.status === 429) throw new RateLimited(message, answer.waitSeconds);
      throw answer.status === 401 || answer.status === 403 ? new LoginRefused(message) : new UserError(message);
    }
    if (lacksServerPassword(answer)) {
      const { name, source, serverPassword } = this.target;
      const [cause, remedy] = serverPassword ? ["rejected the", "Correct"] : ["asks for a", "Add"];
      throw new LoginRefused(
        `"${name}" ${cause} server password. ${remedy} "serverPassword" in ${source}, and check the login there.`,
      );
    }
    const body = Object(answer) as Record<string, unknown>;
    if (body.error) {
      const reason = quote(typeof body.error === "string" ? body.error : JSON.stringify(body.error));
      const remedy = Object.hasOwn(REMEDIES, reason) ? REMEDIES[reason] : "Put that right on the server and retry";
      throw new UserError(`"${this.target.name}" refused the request: ${reason}. ${remedy}.`);
    }
    if (!body.ok) throw this.#notScreeps();
    return body;
  }

  #notScreeps(): UserError {
    const { url, source } = this.target;
    return new UserError(`${url} does not answer like a Screeps server. Check host, port and path in ${source}.`);
  }
}

function lacksServerPassword(answer: unknown): boolean {
  return Object(answer).error === "incorrect server password";
}

/** What every request to the server carries, the opening of a socket included. */
export function serverHeaders({ serverPassword }: Target): Record<string, string> {
  return serverPassword ? { "X-Server-Password": serverPassword } : {};
}

function createApi(target: Target, timeoutSeconds: number): ScreepsAPI {
  const url = new URL(target.url);
  // Each part is given as well as the whole, because the library fills any gap with the official server's.
  const api = new ScreepsAPI({
    url: url.href,
    protocol: url.protocol,
    hostname: url.hostname,
    port: url.port,
    path: url.pathname,
    token: "token" in target.login ? target.login.token : undefined,
  });
  Object.assign(api.http.defaults.headers.common, serverHeaders(target));
  // A redirect would carry the token header to another host.
  api.http.defaults.maxRedirects = 0;
  if (isLoopback(url)) api.http.defaults.proxy = false;
  api.http.interceptors.request.use((request) => ({ ...request, signal: AbortSignal.timeout(timeoutSeconds * 1000) }));
  // The library's errors drop the status and headers, so a failure passes through it as the answer.
  api.http.interceptors.response.use(undefined, (error) => ({ headers: {}, data: new Failure(error) }));
  return api;
}
