import type { Command } from "commander";
import { UserError } from "../cli/errors.ts";
import { pattern } from "../cli/options.ts";
import { needCheckout } from "../cli/paths.ts";
import { runChecks, runRustTests, type Tally } from "../test/checks.ts";

interface TestOptions {
  long?: boolean;
  name?: RegExp;
  checks?: boolean;
}

export function register(program: Command): void {
  program
    .command("test")
    .description("run the formatters' and linters' checks, the Rust tests, and the tests on the engine")
    .argument("[filter...]", "run only the files under tests/ whose path holds one of these")
    .option("--long", "also run the long tests")
    .option("--name <pattern>", "run only the tests under tests/ whose name matches", pattern)
    .option("--checks", "run only the formatters' and linters' checks")
    .action(test);
}

async function test(filters: string[], { long = false, name, checks }: TestOptions): Promise<void> {
  needCheckout("test");
  const { findTestFiles, runNodeTests } = await import("../test/node-tests.ts");
  const files = findTestFiles(filters, long);
  const everything = filters.length === 0 && name === undefined;

  const tally: Tally = { passed: 0, failed: [], skipped: 0 };
  if (everything || checks) await runChecks(tally);
  if (everything && !checks) await runRustTests(tally);
  if (!checks) await runNodeTests(tally, files, name);
  if (!checks && tally.passed + tally.failed.length + tally.skipped === 0) {
    throw new UserError(`No test's name matches ${name}. Give part of a name, or leave out --name.`);
  }

  for (const failed of tally.failed) console.log(`Failed: ${failed}`);
  if (tally.skipped > 0) console.log(`${tally.skipped} skipped`);
  console.log(`${tally.passed} passed, ${tally.failed.length} failed`);
  if (tally.failed.length > 0) process.exitCode = 1;
}
