import { buildModules } from "../build/index.ts";
import { readModules, type Modules } from "../build/modules.ts";
import { UserError } from "../cli/errors.ts";

/** The most characters that a server takes, counted as it does: the modules as JSON, wasm in base64. */
export const CODE_LIMIT: number = 5 * 1024 * 1024;

export function codeSize(code: object): number {
  return JSON.stringify(code).length;
}

/** The modules of a folder, or else a fresh build. Throws if no server would take them. */
export async function loadCode(folder: string | undefined): Promise<Modules> {
  const code =
    folder === undefined ? await buildModules() : readFolder(folder, "Give --from a folder that 'qm build' wrote");
  if (codeSize(code) <= CODE_LIMIT) return code;
  const [size, limit] = [codeSize(code), CODE_LIMIT].map((count) => count.toLocaleString("en"));
  throw new UserError(`The code is too large: ${size} characters, and the size limit is ${limit}. Make it smaller.`);
}

export function readFolder(folder: string, remedy: string): Modules {
  let code: Modules;
  try {
    code = readModules(folder);
  } catch (error) {
    throw new UserError(`Cannot read ${folder} (${(error as NodeJS.ErrnoException).code}). ${remedy}.`);
  }
  if (typeof code.main !== "string") throw new UserError(`${folder} has no main.js. ${remedy}.`);
  return code;
}
