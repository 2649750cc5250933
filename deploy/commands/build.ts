import { accessSync, constants, mkdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Command } from "commander";
import type { BuildOptions } from "../build/index.ts";
import { writeModules } from "../build/modules.ts";
import { checkNpcFolder, writeNpcPackage } from "../build/npc.ts";
import { UserError } from "../cli/errors.ts";
import { DIST } from "../cli/paths.ts";

export function register(program: Command): void {
  program
    .command("build")
    .description("write the game's modules to dist/")
    .option("--quick", "rebuild in a fraction of the time, at the price of a larger module (or set QM_QUICK=1)")
    .option("--npc <folder>", "write a package there instead, which a private server can spawn as an NPC")
    .action(build);
}

async function build({ npc, ...options }: BuildOptions & { npc?: string }): Promise<void> {
  const folder = npc === undefined ? DIST : resolve(npc);
  prepare(folder);
  if (npc !== undefined) checkNpcFolder(folder);
  const { buildModules } = await import("../build/index.ts");
  const sizes = (npc === undefined ? writeModules : writeNpcPackage)(await buildModules(options), folder);
  for (const [file, bytes] of Object.entries(sizes)) {
    console.log(`${relative(".", join(folder, file))}  ${bytes.toLocaleString("en")} bytes`);
  }
  if (npc === undefined) return;
  console.log(`Add "quartermaster": ${JSON.stringify(folder)} to "bots" in the server's mods.json, and restart it.`);
  console.log(`Then type bots.spawn("quartermaster", "W8N3") in the server's own console, with a free room.`);
}

/** Comes before the build, which can take minutes. */
function prepare(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write to ${folder} (${code}). Move what is in the way, or make the folder writable.`);
  }
}
