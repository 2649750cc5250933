import { UserError } from "../cli/errors.ts";
import type { Target } from "./target.ts";

const PAUSE_WHEN_UNTOLD_SECONDS = 1;

interface HttpError {
  code?: string;
  response?: { status: number; headers: Record<string, string | undefined>; data: unknown };
}

/** A rate limit that was too long to wait out. A command that runs for good can still honour it. */
export class RateLimited extends UserError {
  readonly waitSeconds: number;

  constructor(message: string, waitSeconds: number) {
    super(message);
    this.waitSeconds = waitSeconds;
  }
}

/** The server does not accept the credentials. Waiting will not mend that. */
export class LoginRefused extends UserError {}

/** A request that got no answer, or one with an HTTP error status. It keeps nothing of the request. */
export class Failure {
  readonly code: string | undefined;
  readonly response: HttpError["response"];

  constructor({ code, response }: HttpError) {
    this.code = code;
    this.response = response && { status: response.status, headers: response.headers, data: response.data };
  }

  get status(): number | undefined {
    return this.response?.status;
  }

  /** How long a 429 tells us to wait. */
  get waitSeconds(): number {
    const { "retry-after": after = "", "x-ratelimit-reset": reset } = this.response?.headers ?? {};
    const now = Date.now() / 1000;
    const told = [Number.parseFloat(after), Date.parse(after) / 1000 - now, Number(reset) - now].find(Number.isFinite);
    return Math.ceil(Math.max(told ?? PAUSE_WHEN_UNTOLD_SECONDS, 0));
  }

  /** The cause and the remedy. `quote` makes the server's own words safe to print. */
  explain(target: Target, timeoutSeconds: number, quote: (text: string) => string): string {
    const server = `"${target.name}" at ${target.url}`;
    const checkAddress = `Check host, port, path and secure in ${target.source}`;
    const { status, code } = this;
    if (status === undefined) {
      if (code === "ERR_CANCELED") return `${server} did not answer in ${timeoutSeconds} s. Retry, or raise --timeout.`;
      return `Cannot reach ${server} (${code ?? "no answer"}). ${checkAddress}, and that the server is up.`;
    }
    const login = "token" in target.login ? "token" : "username or password";
    if (status === 401) return `${server} rejected the ${login} (not authorized). Correct it in ${target.source}.`;
    if (status === 403) return `${server} forbids this request. Put a token with full access in ${target.source}.`;
    if (status === 413) return `${server} refused the request as too large. Raise the limit of its web proxy.`;
    if (status === 429) return `${server} has rate limited this account. Retry in ${duration(this.waitSeconds)}.`;
    if (status === 404) {
      const mod = "token" in target.login ? "" : ", and that the server has screepsmod-auth";
      return `${server} has no such Screeps API (HTTP 404). ${checkAddress}${mod}.`;
    }
    if (status < 400) return `${server} redirects elsewhere, and logins do not follow redirects. ${checkAddress}.`;
    const said = (this.response?.data as { error?: unknown } | null)?.error;
    const detail = typeof said === "string" ? `: ${quote(said)}` : "";
    return `${server} answered HTTP ${status}${detail}. ${status >= 500 ? "Retry later" : checkAddress}.`;
  }
}

function duration(seconds: number): string {
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.ceil(seconds / 3600)} hours`;
}
