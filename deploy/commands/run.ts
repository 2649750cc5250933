import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { UserError } from "../cli/errors.ts";

export function register(program: Command): void {
  program
    .command("run")
    .description("run a script of your own on the game engine")
    .argument("<file>", "a TypeScript or JavaScript module; its default export is called with the harness and ARGS")
    .argument("[args...]", "passed on to the script")
    .action(async (file: string, args: string[]) => {
      if (!existsSync(file) || !statSync(file).isFile())
        throw new UserError(`There is no file ${file}. Give the path of a script.`);
      const script = await import(pathToFileURL(resolve(file)).href);
      const harness = { ...(await import("../engine/index.ts")), ...(await import("../report/recorder.ts")) };
      if (typeof script.default === "function") await script.default(harness, args);
    });
}
