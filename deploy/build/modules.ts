import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";

/** A player's code as the game stores and uploads it: script text, or a binary in base64, by module name. */
export type Modules = Record<string, string | { binary: string }>;

/** Writes modules flat into a folder, as `NAME.js` and `NAME.wasm`, and returns each file's size in bytes. */
export function writeModules(modules: Modules, folder: string): Record<string, number> {
  mkdirSync(folder, { recursive: true });
  const sizes: Record<string, number> = {};
  for (const [name, module] of Object.entries(modules)) {
    const isScript = typeof module === "string";
    const file = `${name}.${isScript ? "js" : "wasm"}`;
    const bytes = isScript ? Buffer.from(module) : Buffer.from(module.binary, "base64");
    writeFileSync(join(folder, file), bytes);
    sizes[file] = bytes.length;
  }
  return sizes;
}

/** Reads the `.js` and `.wasm` files of a folder as modules. */
export function readModules(folder: string): Modules {
  const modules: Modules = {};
  for (const { base, name, ext } of readdirSync(folder).map(parse)) {
    if (ext === ".js") modules[name] = readFileSync(join(folder, base), "utf8");
    if (ext === ".wasm") modules[name] = { binary: readFileSync(join(folder, base), "base64") };
  }
  return modules;
}
