import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "./errors.ts";

export function refuseOutput(path: string, cause: string | undefined, option: string = "--out"): never {
  throw new UserError(`Cannot write to "${path}" (${cause}). Give ${option} a file that you may write.`);
}

/** Throws if a file could not be written there. It changes nothing, so it can come before the long work. */
export function checkOutput(path: string, option?: string): void {
  const file = resolve(path);
  let nearest = file;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const isFolder = statSync(nearest).isDirectory();
  if (path.endsWith("/") || (nearest === file && isFolder)) refuseOutput(path, "it is a folder", option);
  if (nearest !== file && !isFolder) refuseOutput(path, `${nearest} is not a folder`, option);
  try {
    accessSync(nearest, constants.W_OK);
  } catch (error) {
    refuseOutput(path, (error as NodeJS.ErrnoException).code, option);
  }
}
