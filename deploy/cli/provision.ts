import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ReportedError } from "./errors.ts";
import { TARGET } from "./paths.ts";

const provided = new Map<string, string>();

function provide(what: "rust" | "engine" | "peers"): string {
  let answer = provided.get(what);
  if (answer === undefined) {
    const script = join(import.meta.dirname, "provision.sh");
    const result = spawnSync("bash", [script, what], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
    if (result.status !== 0) throw new ReportedError(`Could not provide ${what}.`);
    answer = result.stdout.trim();
    provided.set(what, answer);
  }
  return answer;
}

/** The environment in which `cargo` can build for wasm. Installs Rust on first use. */
export function rustEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, PATH: provide("rust"), CARGO_TARGET_DIR: TARGET };
}

/** The folder whose node_modules holds the official server. Installs it on first use. */
export function engineFolder(): string {
  return provide("engine");
}

/** The folder whose node_modules holds the bench's other bots. Installs them on first use. */
export function peersFolder(): string {
  return provide("peers");
}
