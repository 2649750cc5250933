import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { CACHE, digest, ROOT, TARGET } from "../cli/paths.ts";
import { packageProgram, run } from "../cli/process.ts";
import { step } from "../cli/progress.ts";
import { rustEnvironment } from "../cli/provision.ts";

import { splitNames } from "./names.ts";

export type Profile = "release" | "quick";

export interface Compiled {
  wasm: Buffer<ArrayBuffer>;
  /** wasm-bindgen's `no-modules` script, which defines `wasm_bindgen`. */
  glue: string;
  /** The section that names its functions, which stays at home for backtraces. */
  names: Buffer;
}

const WASM_TARGET = "wasm32-unknown-unknown";
/** Memory starts as zeros, and its first KiB is the far end of Rust's stack. */
const MEMORY_FACTS = ["--zero-filled-memory", "--low-memory-unused"];
/**
 * V8 compiles each function whole on its first call, at the player's cost. These keep both optimisers from folding
 * large functions, which may never run, into their only caller. They also make the module an eighth smaller.
 */
const LESS_INLINING = {
  rustc: ["-Cllvm-args=-inline-instr-cost=50", "-Cllvm-args=-inline-call-penalty=250"],
  wasmOpt: ["--one-caller-inline-max-function-size", "300"],
};
/** `-g` keeps the names in step with the functions. They are taken out afterwards. */
const STRIPPING = ["-g", "--strip-dwarf", "--strip-target-features"];
const WASM_OPT_FLAGS = [...MEMORY_FACTS, ...LESS_INLINING.wasmOpt, "-Oz", ...STRIPPING];

/** Compiles the crate, binds it and, for a release, optimises it. An unchanged module is taken from the last build. */
export async function compile(profile: Profile): Promise<Compiled> {
  const bindgen = await provideBindgen();
  const module = await cargoBuild(profile);
  const key = digest(readFileSync(module), bindgen, ...WASM_OPT_FLAGS);
  const record = join(TARGET, `bound-${profile}.json`);
  const last = existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : {};
  if (last.key === key) return { glue: last.glue, ...splitNames(Buffer.from(last.wasm, "base64")) };

  const folder = mkdtempSync(join(TARGET, "binding-"));
  try {
    const { glue, wasm } = await bind(bindgen, module, folder, profile);
    // One file and a rename, so that a concurrent build never pairs the glue with another module.
    writeFileSync(join(folder, "record"), JSON.stringify({ key, glue, wasm: wasm.toString("base64") }));
    renameSync(join(folder, "record"), record);
    return { glue, ...splitNames(wasm) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function cargoBuild(profile: Profile): Promise<string> {
  // Panic messages carry source paths, which would tell every server the builder's user name.
  const cargoHome = process.env.CARGO_HOME || join(homedir(), ".cargo");
  const flags = [`--remap-path-prefix=${homedir()}=~`, `--remap-path-prefix=${cargoHome}=cargo`];
  const env = { ...rustEnvironment(), CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  // Cargo leaves out link-time optimisation when it also builds the rlib, which only the native tests need.
  const product = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, "--profile", profile];
  await run("cargo", ["rustc", ...product, "--", ...LESS_INLINING.rustc], { env });
  return join(TARGET, WASM_TARGET, profile, "quartermaster.wasm");
}

async function bind(
  bindgen: string,
  module: string,
  folder: string,
  profile: Profile,
): Promise<Omit<Compiled, "names">> {
  const wasm = join(folder, "quartermaster_bg.wasm");
  await step("Generating the bindings", () => run(bindgen, [module, folder]));
  if (profile === "release") {
    await step("Optimising the wasm", () => run(packageProgram("wasm-opt"), [wasm, ...WASM_OPT_FLAGS, "-o", wasm]));
  }
  return { wasm: readFileSync(wasm), glue: readFileSync(join(folder, "quartermaster.js"), "utf8") };
}

/** The binding generator, compiled once for all checkouts. Cargo's own lock orders concurrent first builds. */
async function provideBindgen(): Promise<string> {
  const crate = join(ROOT, "deploy/bindgen");
  const sources = ["Cargo.toml", "Cargo.lock", "src/main.rs"].map((file) => readFileSync(join(crate, file)));
  const folder = join(CACHE, `bindgen-${digest(...sources)}`);
  const done = join(folder, "done");
  if (!existsSync(done)) {
    mkdirSync(folder, { recursive: true });
    const env = { ...rustEnvironment(), CARGO_TARGET_DIR: folder };
    console.error("Compiling the binding generator, once for this machine ...");
    await run("cargo", ["build", "--locked"], { cwd: crate, env });
    writeFileSync(done, "");
  }
  return join(folder, "debug/quartermaster-bindgen");
}
