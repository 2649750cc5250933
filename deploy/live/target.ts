import { UserError } from "../cli/errors.ts";
import { findCredentialsFile, readCredentialsFile, type CredentialsFile } from "./credentials-file.ts";
import { targetFromEntry } from "./entry.ts";
import { LOCAL, runningLocalServer } from "./local.ts";

export type Login = { token: string } | { username: string; password: string };

/** A server and the account on it. Nothing is left for `screeps-api` to default. */
export interface Target {
  name: string;
  /** The base address, ending in a slash. It never holds credentials. */
  url: string;
  login: Login;
  /** What a private server asks of every player, besides the login. */
  serverPassword?: string | undefined;
  /** Where the login came from, to tell the player what to correct. */
  source: string;
  branch?: string | undefined;
  shard?: string | undefined;
  /** Something about the entry that works but that the player should know. */
  warning?: string | undefined;
}

/** Finds the server that `--server` names. A running `qm server` is `local`, whatever the file says. */
export function resolveTarget(name: string, configPath?: string): Target {
  const local = name.toLowerCase() === LOCAL;
  const running = local ? runningLocalServer() : undefined;
  if (running) return running;

  const path = findCredentialsFile(configPath);
  const file = path === undefined ? undefined : readCredentialsFile(path);
  const key = file && entryName(file, name);
  if (file && key !== undefined) return targetFromEntry(key, file.servers[key], file.path);

  if (local) throw new UserError("No local server is running. Start one with 'qm server'.");
  if (!file) {
    throw new UserError(
      `Unknown server "${name}": there is no .screeps.yaml here or in your home folder. Write one (see docs/servers.md), or use --server local.`,
    );
  }
  const known = new Set([...Object.keys(file.servers), LOCAL]);
  throw new UserError(`Unknown server "${name}" in ${file.path}. Use one of: ${[...known].join(", ")}.`);
}

/** The server that is meant without `--server`. Only the local one is ever taken for granted: a guess could hit a real empire. */
export function onlyServer(configPath?: string): string {
  const path = findCredentialsFile(configPath);
  const names = path === undefined ? [] : Object.keys(readCredentialsFile(path).servers);
  const others = names.filter((name) => name.toLowerCase() !== LOCAL);
  if (others.length > 0)
    throw new UserError(`Say which server is meant. Give --server one of: ${[...others, LOCAL].join(", ")}.`);
  if (names.length > 0 || runningLocalServer()) return LOCAL;
  throw new UserError(
    "There is no server to talk to. Start one with 'qm server', or put your login into .screeps.yaml (see docs/servers.md) and give --server.",
  );
}

function entryName(file: CredentialsFile, name: string): string | undefined {
  const names = Object.keys(file.servers);
  return names.includes(name) ? name : names.find((each) => each.toLowerCase() === name.toLowerCase());
}
