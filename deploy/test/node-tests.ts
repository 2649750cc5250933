import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { run } from "node:test";
import { spec } from "node:test/reporters";
import { buildModules } from "../build/index.ts";
import { writeModules } from "../build/modules.ts";
import { ReportedError, UserError } from "../cli/errors.ts";
import { ROOT } from "../cli/paths.ts";
import { engineFolder } from "../cli/provision.ts";
import type { Tally } from "./checks.ts";

/** Each file keeps one core busy. */
const FILES_AT_ONCE = 2;

/** The test files whose path holds one of the filters. Long ones count if asked for, or if nothing else matches. */
export function findTestFiles(filters: string[], long: boolean): string[] {
  const matching = globSync("tests/**/*.test.{ts,js}", { cwd: ROOT })
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter.replace(/^\.\//, ""))))
    .sort();
  if (matching.length === 0) {
    throw new UserError(
      `No test file matches ${filters.join(" or ")}. Give part of a path under tests/, such as engine.`,
    );
  }
  const short = matching.filter((file) => !file.includes("/long/"));
  return long || short.length === 0 ? matching : short;
}

/** Builds the bot once, then runs each file in a process of its own. */
export async function runNodeTests(tally: Tally, files: string[], namePattern?: RegExp): Promise<void> {
  engineFolder();
  const modules = await buildModules().catch((error: unknown) => {
    if (!(error instanceof ReportedError)) throw error;
    tally.failed.push("the build, without which nothing under tests/ runs");
  });
  if (!modules) return;
  const folder = mkdtempSync(join(tmpdir(), "qm-modules-"));
  writeModules(modules, folder);
  process.env.QM_MODULES = folder;
  try {
    const events = run({ files, cwd: ROOT, concurrency: FILES_AT_ONCE, testNamePatterns: namePattern });
    events.on("test:pass", ({ name, skip, details }) => {
      // A file in which no test ran is reported as one passed test of its own name.
      if (details.type === "suite" || files.includes(name)) return;
      if (skip) tally.skipped++;
      else tally.passed++;
    });
    events.on("test:fail", ({ name }) => tally.failed.push(name));
    await pipeline(events, new spec(), process.stdout, { end: false });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
