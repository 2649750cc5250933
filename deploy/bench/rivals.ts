// Other bots, to play the same race or a duel.
import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Modules, readModules } from "../build/modules.ts";
import { peersFolder } from "../cli/provision.ts";
import { readFolder } from "../live/code.ts";

export interface Rival {
  name: string;
  modules: Modules;
}

function readPackage(folder: string): { version: string; main: string } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

const RACERS = ["overmind", "tooangel"];
export const PEERS: string[] = [...RACERS, "kasamibot"];

/** A bot of peers/package.json, by its name without `screeps-bot-`. Installs them all on first use. */
export function peer(name: string): Rival {
  const folder = join(peersFolder(), "node_modules", `screeps-bot-${name}`);
  const { version, main } = readPackage(folder);
  return { name: `${name} ${version}`, modules: readModules(dirname(join(folder, main))) };
}

export function loadRivals(withPeers: boolean, folders: string[]): Rival[] {
  const others = [...new Set(folders.map((folder) => resolve(folder)))].map((folder) => ({
    // With its parent, because most are called dist or src.
    name: join(basename(dirname(folder)), basename(folder)),
    modules: readFolder(folder, "Give --bot the folder that holds a bot's main.js and its other modules"),
  }));
  return [...(withPeers ? RACERS.map(peer) : []), ...others];
}
