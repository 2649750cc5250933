import { spawn } from "node:child_process";
import { once } from "node:events";
import { ReportedError } from "../cli/errors.ts";
import { ROOT } from "../cli/paths.ts";
import { packageProgram, run } from "../cli/process.ts";
import { rustEnvironment } from "../cli/provision.ts";

export interface Tally {
  passed: number;
  /** The names of the failed tests and checks. */
  failed: string[];
  skipped: number;
}

const DENY_WARNINGS = ["--", "-D", "warnings"];

const CHECKS: [name: string, program: string, args: string[]][] = [
  ["rustfmt", "cargo", ["fmt", "--check"]],
  ["rustfmt for the binding generator", "cargo", ["fmt", "--check", "--manifest-path", "deploy/bindgen/Cargo.toml"]],
  ["prettier", packageProgram("prettier"), ["--check", "--log-level", "warn", "."]],
  ["oxlint", packageProgram("oxlint"), ["--deny-warnings", "js", "deploy", "tests"]],
  ["tsc for js/", packageProgram("tsc"), ["--project", "js"]],
  ["tsc for deploy/", packageProgram("tsc"), ["--project", "deploy"]],
  ["clippy", "cargo", ["clippy", "--all-targets", ...DENY_WARNINGS]],
  ["clippy for wasm", "cargo", ["clippy", "--lib", "--target", "wasm32-unknown-unknown", ...DENY_WARNINGS]],
];

/** Runs the formatters, linters and type checkers. A check counts in the tally only when it fails. */
export async function runChecks(tally: Tally): Promise<void> {
  for (const [name, program, args] of CHECKS) {
    console.error(`Checking with ${name} ...`);
    const env = rustEnvironment();
    await run(program, args, { env }).catch((error: unknown) => {
      if (!(error instanceof ReportedError)) throw error;
      tally.failed.push(name);
    });
  }
}

export async function runRustTests(tally: Tally): Promise<void> {
  const cargo = spawn("cargo", ["test", "--no-fail-fast"], {
    cwd: ROOT,
    env: rustEnvironment(),
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  cargo.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
  cargo.stdout.pipe(process.stdout);
  const [status] = await once(cargo, "close");

  for (const [, passed, ignored] of output.matchAll(/^test result: \w+\. (\d+) passed; \d+ failed; (\d+) ignored/gm)) {
    tally.passed += Number(passed);
    tally.skipped += Number(ignored);
  }
  const failed = [...output.matchAll(/^test (.+) \.\.\. FAILED$/gm)].map(([, name]) => name);
  tally.failed.push(...(status !== 0 && failed.length === 0 ? ["cargo test"] : failed));
}
