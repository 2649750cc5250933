import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../cli/errors.ts";
import { parseYaml, QUOTE_HINT } from "../cli/yaml.ts";

export type Mapping = Record<string, unknown>;

/** The community's `.screeps.yaml`. Entries are unchecked, so that a broken one does not block the others. */
export interface CredentialsFile {
  path: string;
  servers: Mapping;
}

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function withLowerCaseKeys(mapping: Mapping): Mapping {
  return Object.fromEntries(Object.entries(mapping).map(([key, value]) => [key.toLowerCase(), value]));
}

/** The first credentials file in the usual places. A file that is named but missing never falls through to another. */
export function findCredentialsFile(named: string | undefined = process.env.SCREEPS_CONFIG): string | undefined {
  if (named) {
    if (existsSync(named)) return resolve(named);
    throw new UserError(`The credentials file ${named} does not exist. Correct --config or SCREEPS_CONFIG.`);
  }
  const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const stems = [resolve(".screeps"), join(configHome, "screeps/config"), join(homedir(), ".screeps")];
  return stems.flatMap((stem) => [`${stem}.yaml`, `${stem}.yml`]).find((path) => existsSync(path));
}

export function readCredentialsFile(path: string): CredentialsFile {
  const content = readYaml(path, readText(path));
  const top = isMapping(content) ? withLowerCaseKeys(content) : {};
  // The standard's text says "servers" and its example says "connections"; players have copied both.
  const servers = top.servers ?? top.connections;
  if (!isMapping(servers)) {
    throw new UserError(`${path} lists no servers. Save it as UTF-8 YAML with a "servers:" section of named entries.`);
  }
  return { path, servers };
}

function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot read ${path} (${code}). Make it a file that you may read, or pass --config.`);
  }
}

function readYaml(path: string, text: string): unknown {
  // The failsafe schema keeps every value as text, so a password such as 007 or 1e5 stays as typed.
  const document = parseYaml(path, text, { schema: "failsafe", merge: true });
  try {
    return document.toJS();
  } catch {
    throw new UserError(`${path} uses a YAML alias (*name) that cannot be resolved. ${QUOTE_HINT}.`);
  }
}
