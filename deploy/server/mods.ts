// The `mods.json` of a world is its owner's, and is never written. The server loads a copy with our entries added.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { requireFromEngine } from "../engine/official/constants.ts";
import { parseJson } from "../live/socket.ts";

export const OWNERS_MODS = "mods.json";
export const LOADED_MODS = "mods.loaded.json";

/** Ours, as earlier versions wrote them into the owner's file, and a second copy of the one that we bring. */
const BROUGHT_ALONG = /(^|\/)(deploy\/server\/mod\.ts$|screepsmod-auth(\/|$))/;

const modsShape = z.looseObject({
  mods: z.array(z.string()).default([]),
  bots: z.record(z.string(), z.string()).default({}),
});

export type Mods = z.infer<typeof modsShape>;

/** Throws at what the server itself would only note in its log, and then run without. */
export function readMods(folder: string): Mods {
  const path = join(folder, OWNERS_MODS);
  const listed = modsShape.safeParse(
    existsSync(path) ? parseJson(new TextDecoder().decode(readFileSync(path))) : {},
  ).data;
  if (!listed) {
    throw new UserError(
      `${path} cannot be read. Make it JSON such as {"mods": ["my-mod.js"], "bots": {"name": "folder"}}.`,
    );
  }
  const mods = listed.mods.filter((mod) => !BROUGHT_ALONG.test(mod));
  for (const mod of mods) {
    try {
      createRequire(path).resolve(resolve(folder, mod));
    } catch {
      throw new UserError(
        `${path} lists the mod ${JSON.stringify(mod)}, which is not there. Install it, or take it out.`,
      );
    }
  }
  return { ...listed, mods };
}

export function writeLoadedMods(folder: string, owners: Mods, bots: Record<string, string>): void {
  // Ours is first, so that its routes come before the auth mod's.
  const mods = [join(import.meta.dirname, "mod.ts"), requireFromEngine.resolve("screepsmod-auth"), ...owners.mods];
  const loaded = { ...owners, mods, bots: { ...owners.bots, ...bots } };
  writeFileSync(join(folder, LOADED_MODS), `${JSON.stringify(loaded, null, 2)}\n`);
}
