import type { Command } from "commander";
import { needCheckout } from "../cli/paths.ts";
import { packageProgram, run } from "../cli/process.ts";
import { rustEnvironment } from "../cli/provision.ts";

export function register(program: Command): void {
  program
    .command("fmt")
    .description("format the Rust and TypeScript of the checkout")
    .action(async () => {
      needCheckout("fmt");
      const env = rustEnvironment();
      await run("cargo", ["fmt"], { env });
      await run("cargo", ["fmt", "--manifest-path", "deploy/bindgen/Cargo.toml"], { env });
      await run(packageProgram("prettier"), ["--write", "--log-level", "warn", "."]);
    });
}
