import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { isMapping, withLowerCaseKeys } from "./credentials-file.ts";
import type { Login, Target } from "./target.ts";

const PRIVATE_SERVER_PORT = 21025;

const text = z.string("must be one line of text").trim();
const flag = z.stringbool("must be true or false");
const portRule = "must be a number from 1 to 65535";

// Keys of other tools are dropped, not refused. No message here may repeat a value: it could be a misplaced token.
const entrySchema = z.object({
  host: text.optional(),
  hostname: text.optional(),
  port: z.coerce.number(portRule).int(portRule).min(1, portRule).max(65535, portRule).optional(),
  secure: flag.optional(),
  protocol: text
    .toLowerCase()
    .regex(/^https?:?$/, "must be http or https")
    .optional(),
  path: text.optional(),
  ptr: flag.optional(),
  season: flag.optional(),
  token: text.regex(/^[!-~]+$/, "holds a space or a special character; paste it again").optional(),
  username: text.optional(),
  email: text.optional(),
  password: z.string("must be one line of text; put it in quotes").optional(),
  serverpassword: text.regex(/^[ -~\u00a1-\u00ff]+$/, "holds a character that no HTTP header can carry").optional(),
  branch: text.optional(),
  shard: text.optional(),
});

type Entry = z.infer<typeof entrySchema>;

class EntryFault extends Error {}

export function isOfficial(url: URL): boolean {
  return url.hostname === "screeps.com" || url.hostname.endsWith(".screeps.com");
}

export function isLoopback(url: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

/** Checks one entry of the credentials file, and fills in what players leave out. */
export function targetFromEntry(name: string, raw: unknown, source: string): Target {
  try {
    const entry = parseEntry(raw);
    const url = address(entry);
    const exposed = url.protocol === "http:" && !isLoopback(url) && statedSecurity(entry) === undefined;
    return {
      name,
      url: url.href,
      login: login(entry, url),
      serverPassword: entry.serverpassword,
      source,
      branch: entry.branch,
      shard: entry.shard,
      warning: exposed ? `The login for "${name}" travels unencrypted. Set "secure" to true or false.` : undefined,
    };
  } catch (error) {
    if (!(error instanceof EntryFault)) throw error;
    throw new UserError(`Server "${name}" in ${source}: ${error.message}.`);
  }
}

function parseEntry(raw: unknown): Entry {
  if (!isMapping(raw)) throw new EntryFault('the entry has no keys. Indent "host" and the login under its name');
  const blank = ["", "~", "null"];
  const given = Object.entries(withLowerCaseKeys(raw)).filter(([, value]) => !blank.includes(String(value)));
  // No standard names this key, so players spell it in several ways.
  const named = given.map(([key, value]) => [key.replace(/^server[-_]password$/, "serverpassword"), value]);
  const result = entrySchema.safeParse(Object.fromEntries(named));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new EntryFault(`"${issue?.path.join(".")}" ${issue?.message}`);
}

function statedSecurity(entry: Entry): boolean | undefined {
  const scheme = entry.protocol ?? /^https?(?=:\/\/)/i.exec(entry.host ?? entry.hostname ?? "")?.[0];
  return entry.secure ?? scheme?.toLowerCase().startsWith("https");
}

function address(entry: Entry): URL {
  const host = entry.host ?? entry.hostname;
  if (!host) throw new EntryFault('"host" is missing. Add it, such as "host: screeps.com"');
  // Players paste whole addresses. The neutral scheme keeps an explicit :80 or :443, which http(s) would drop.
  const bare = host === "::1" ? "[::1]" : host.replace(/^https?:\/\//i, "");
  const pasted = URL.parse(`server://${bare}`);
  const url = pasted && URL.parse(`http://${pasted.hostname}`);
  if (!pasted || !url || pasted.username) throw new EntryFault('"host" must be a host name, such as screeps.com');

  const port = entry.port ?? (Number(pasted.port) || undefined);
  // A token for the official servers never travels in the clear, whatever the entry says.
  const secure = isOfficial(url) || (statedSecurity(entry) ?? port === 443);
  url.protocol = secure ? "https:" : "http:";
  url.port = String(isOfficial(url) ? 443 : (port ?? (secure ? 443 : PRIVATE_SERVER_PORT)));
  const path = entry.season ? "season" : entry.ptr ? "ptr" : (entry.path ?? pasted.pathname);
  url.pathname = `/${path}/`.replace(/\/+/g, "/");
  return url;
}

function login(entry: Entry, url: URL): Login {
  const username = entry.username ?? entry.email;
  if (entry.token) return { token: entry.token };
  if (isOfficial(url)) throw new EntryFault('the official servers need a "token". Make one in your account settings');
  if (username && entry.password) return { username, password: entry.password };
  throw new EntryFault('the login is missing. Add "token", or "username" and "password", with the values in quotes');
}
