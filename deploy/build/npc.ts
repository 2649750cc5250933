// A bot as a private server's NPC. The server's `bots.spawn` loads only the `.js` files of a folder.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../cli/errors.ts";
import { ROOT } from "../cli/paths.ts";
import { type Modules, writeModules } from "./modules.ts";

const PACKAGE_NAME = "screeps-bot-quartermaster";

/** A script that exports what the game's `require` gives for a binary module. The isolate has no `atob` or `Buffer`. */
function asScript(base64: string): string {
  return `// A binary module in base64.
const text = "${base64}";
const values = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  values[digit.charCodeAt(0)] = value;
});
const bytes = new Uint8Array(${Buffer.byteLength(base64, "base64")});
for (let from = 0, to = 0; from < text.length; from += 4, to += 3) {
  const bits =
    (values[text.charCodeAt(from)] << 18) |
    (values[text.charCodeAt(from + 1)] << 12) |
    (values[text.charCodeAt(from + 2)] << 6) |
    values[text.charCodeAt(from + 3)];
  // What the padding stands for falls past the end, where a typed array ignores it.
  bytes[to] = bits >> 16;
  bytes[to + 1] = bits >> 8;
  bytes[to + 2] = bits;
}
module.exports = bytes;
`;
}

/** The same bot, with each binary module made a script. */
export function asScripts(modules: Modules): Modules {
  const entries = Object.entries(modules);
  return Object.fromEntries(entries.map(([name, it]) => [name, typeof it === "string" ? it : asScript(it.binary)]));
}

/** Throws unless the folder is new, empty or an earlier package. Another project's `package.json` must not be lost. */
export function checkNpcFolder(folder: string): void {
  if (!existsSync(folder) || readdirSync(folder).every((name) => name.startsWith("."))) return;
  const manifest = join(folder, "package.json");
  if (existsSync(manifest) && readFileSync(manifest, "utf8").includes(`"name": "${PACKAGE_NAME}"`)) return;
  throw new UserError(`${folder} holds other files, which could be overwritten. Give --npc a new or empty folder.`);
}

/** Writes the npm package that a server owner installs, and returns each file's size in bytes. */
export function writeNpcPackage(modules: Modules, folder: string): Record<string, number> {
  const { version, description, license } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const fields = { name: PACKAGE_NAME, version, description, license, main: "main.js", screeps_bot: true };
  const manifest = `${JSON.stringify({ ...fields, engines: { node: ">=22" } }, null, 2)}\n`;
  const sizes = writeModules(asScripts(modules), folder);
  writeFileSync(join(folder, "package.json"), manifest);
  return { ...sizes, "package.json": Buffer.byteLength(manifest) };
}
