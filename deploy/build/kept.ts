// The latest builds stay in the cache with the names of their functions, so that a recording finds the one that made it.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { CACHE, digest } from "../cli/paths.ts";
import { WASM_MODULE } from "./bundle.ts";
import type { Modules } from "./modules.ts";

/** Each has a limit of its own, so that a day of quick builds pushes out none that is live. */
const GROUPS = ["release", "recorded", "quick"] as const;
const MOST_IN_GROUP = 30;

export interface Build {
  main: string;
  wasm: Buffer;
  /** Empty for a build that was made on another machine. */
  names: Buffer;
}

export function idOf(wasm: Buffer): string {
  return digest(wasm);
}

/** Undefined for modules that are not ours. */
export function buildOf({
  main,
  [WASM_MODULE]: module,
}: Partial<Record<string, Modules[string] | null>>): Build | undefined {
  if (typeof main !== "string" || !module || typeof module !== "object") return undefined;
  const wasm = Buffer.from(module.binary, "base64");
  return { main, wasm, names: findBuild(idOf(wasm))?.names ?? Buffer.alloc(0) };
}

export function keepBuild(group: (typeof GROUPS)[number], { main, wasm, names }: Build): void {
  const folder = join(CACHE, "builds", group);
  const file = join(folder, `${idOf(wasm)}.gz`);

  if (existsSync(file)) return utimesSync(file, new Date(), new Date());
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ main, wasm: wasm.toString("base64"), names: names.toString("base64") });
  writeFileSync(`${file}.${process.pid}`, gzipSync(text, { level: 1 }));
  renameSync(`${file}.${process.pid}`, file);
  const age = (path: string): number => -(statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const newestFirst = readdirSync(folder)
    .map((name) => join(folder, name))
    .toSorted((a, b) => age(a) - age(b));
  for (const old of newestFirst.slice(MOST_IN_GROUP)) rmSync(old, { force: true });
}

export function findBuild(id: string): Build | undefined {
  const files = GROUPS.map((group) => join(CACHE, "builds", group, `${id}.gz`)).filter((file) => existsSync(file));
  const builds = files.map((file): Build => {
    const { main, wasm, names } = JSON.parse(gunzipSync(readFileSync(file)).toString());
    return { main, wasm: Buffer.from(wasm, "base64"), names: Buffer.from(names, "base64") };
  });
  return builds.find(({ names }) => names.length > 0) ?? builds[0];
}
