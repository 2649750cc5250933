import { bundle, WASM_MODULE } from "./bundle.ts";
import { idOf, keepBuild } from "./kept.ts";
import { type Modules, readModules } from "./modules.ts";
import { compile, type Profile } from "./wasm.ts";

export type { Modules };

export interface BuildOptions {
  /** Skip the slow optimisations. The default is whether QM_QUICK is 1. */
  quick?: boolean;
}

export function profileOf({ quick = process.env.QM_QUICK === "1" }: BuildOptions = {}): Profile {
  return quick ? "quick" : "release";
}

/** Builds what has changed and returns the game's modules. */
export async function buildModules(options?: BuildOptions): Promise<Modules> {
  const profile = profileOf(options);
  const { glue, wasm, names } = await compile(profile);
  const main = await bundle(glue, idOf(wasm));
  keepBuild(profile, { main, wasm, names });
  return { main, [WASM_MODULE]: { binary: wasm.toString("base64") } };
}

let built: Promise<Modules> | undefined;

/** The bot, built once in a process. `qm test` builds once for all test files and names the folder in QM_MODULES. */
export async function builtBot(): Promise<Modules> {
  return process.env.QM_MODULES ? readModules(process.env.QM_MODULES) : (built ??= buildModules());
}

/**
 * An empty custom section. V8 shares compiled code between modules of equal bytes in a process, so without it this
 * process would keep a simulated bot's code compiled through global resets, and hide a third of their cost.
 */
const OWN_COPY = Buffer.from([0, 1, 0]);

/** Starts the bot's wasm in this process. There is no game here, so only pure exports work. */
export async function instantiate<Exports>(): Promise<Exports> {
  const { main, [WASM_MODULE]: wasm } = await builtBot();
  if (typeof main !== "string" || typeof wasm !== "object") throw new Error("The build lacks its script or its wasm.");
  return start<Exports>(main, Buffer.from(wasm.binary, "base64"), {}).exports;
}

/** Starts a module with the glue that its `main` holds, and with `bridge` in place of the loader's. */
export function start<Exports>(
  main: string,
  wasm: Buffer,
  bridge: object,
): { exports: Exports; memory: WebAssembly.Memory } {
  type Glue = Exports & { initSync(options: object): { memory: WebAssembly.Memory } };
  const module = { exports: {} as { createGlue(bridge: object): Glue } };
  new Function("module", "global", main)(module, {});
  const exports = module.exports.createGlue(bridge);
  const { memory } = exports.initSync({ module: new WebAssembly.Module(Buffer.concat([wasm, OWN_COPY])) });
  return { exports, memory };
}
