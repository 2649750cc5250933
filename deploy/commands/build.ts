import { accessSync, constants, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { Command } from "commander";
import type { BuildOptions } from "../build/index.ts";
import { writeModules } from "../build/modules.ts";
import { UserError } from "../cli/errors.ts";
import { DIST } from "../cli/paths.ts";

export function register(program: Command): void {
  program
    .command("build")
    .description("write the game's modules to dist/")
    .option("--quick", "rebuild in a fraction of the time, at the price of a larger module (or set QM_QUICK=1)")
    .action(async (options: BuildOptions) => {
      prepareDist();
      const { buildModules } = await import("../build/index.ts");
      const sizes = writeModules(await buildModules(options), DIST);
      for (const [file, bytes] of Object.entries(sizes)) {
        console.log(`${relative(".", join(DIST, file))}  ${bytes.toLocaleString("en")} bytes`);
      }
    });
}

/** Comes before the build, which can take minutes. */
function prepareDist(): void {
  try {
    mkdirSync(DIST, { recursive: true });
    accessSync(DIST, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write to ${DIST} (${code}). Move what is in the way, or make the folder writable.`);
  }
}
