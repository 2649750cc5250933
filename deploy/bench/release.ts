// An earlier release of the bot, to measure against.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { profileOf } from "../build/index.ts";
import { type Modules, readModules } from "../build/modules.ts";
import { UserError } from "../cli/errors.ts";
import { CACHE } from "../cli/paths.ts";
import { run } from "../cli/process.ts";

export const BASELINE = "3d43f84";

/** Builds a commit of this checkout with that commit's own `qm`, once for this machine. */
export async function releasedBot(commit: string): Promise<Modules> {
  const built = join(CACHE, `release-${commit}-${profileOf()}`);
  if (existsSync(built)) return readModules(built);
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, "release-"));
  try {
    await run("git", ["archive", "--output", join(folder, "source.tar"), commit]).catch(() => {
      throw new UserError(`This case compares with commit ${commit}. Run it in a git clone with the whole history.`);
    });
    await run("tar", ["-xf", "source.tar"], { cwd: folder });
    const env = { ...process.env, CARGO_TARGET_DIR: join(folder, "target") };
    await run("./qm", ["build"], { cwd: folder, env });
    renameSync(join(folder, "dist"), built);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return readModules(built);
}
