// Other bots, to play the same race.
import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Modules, readModules } from "../build/modules.ts";
import { peersFolder } from "../cli/provision.ts";
import { readFolder } from "../live/code.ts";

export interface Rival {
  name: string;
  modules: Modules;
}

function readPackage(folder: string): { version: string; main: string; dependencies: object } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The bots of peers/package.json. Installs them on first use. */
function peers(): Rival[] {
  const installed = peersFolder();
  return Object.keys(readPackage(installed).dependencies).map((name) => {
    const folder = join(installed, "node_modules", name);
    const { version, main } = readPackage(folder);
    return {
      name: `${name.replace("screeps-bot-", "")} ${version}`,
      modules: readModules(dirname(join(folder, main))),
    };
  });
}

export function loadRivals(withPeers: boolean, folders: string[]): Rival[] {
  const others = [...new Set(folders.map((folder) => resolve(folder)))].map((folder) => ({
    // With its parent, because most are called dist or src.
    name: join(basename(dirname(folder)), basename(folder)),
    modules: readFolder(folder, "Give --bot the folder that holds a bot's main.js and its other modules"),
  }));
  return [...(withPeers ? peers() : []), ...others];
}
