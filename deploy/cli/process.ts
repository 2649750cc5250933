import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ReportedError } from "./errors.ts";
import { ROOT } from "./paths.ts";

/** Runs a program in the checkout. Its output goes to stderr, so that stdout holds only a command's result. */
export async function run(program: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const child = spawn(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options });
  const [status] = await once(child, "close");
  if (status !== 0) throw new ReportedError(`${program} failed.`);
}

/** The path of a program that one of our npm packages brings. */
export function packageProgram(name: string): string {
  return join(ROOT, "node_modules/.bin", name);
}
