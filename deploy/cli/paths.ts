import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "./errors.ts";

/** The checkout, or the cached copy of an installed package. */
export const ROOT: string = resolve(import.meta.dirname, "../..");

/** Toolchains, packages and build products, shared by all checkouts. */
export const CACHE: string =
  process.env.QM_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "quartermaster");

/** Where `qm build` writes: in the checkout, or under the current folder for an installed package. */
export const DIST: string = process.env.QM_DIST || join(ROOT, "dist");

/** Cargo's target folder, which also holds the other intermediate files of this checkout. */
export const TARGET: string = resolve(process.env.CARGO_TARGET_DIR || join(CACHE, `target-${digest(ROOT)}`));

/** A short name for some content, to key caches by. */
export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 16);
}

/** Refuses a developer's command in an installed package, which has neither the tests nor their tools. */
export function needCheckout(command: string): void {
  if (existsSync(join(ROOT, "tests"))) return;
  throw new UserError(`An installed package has nothing for 'qm ${command}' to work on. Run it in a checkout.`);
}
