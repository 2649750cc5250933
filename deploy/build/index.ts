import { bundle, glueFactory, WASM_MODULE } from "./bundle.ts";
import type { Modules } from "./modules.ts";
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
  const { glue, wasm } = await compile(profileOf(options));
  return { main: await bundle(glue), [WASM_MODULE]: { binary: wasm.toString("base64") } };
}

/**
 * Builds the wasm and starts it in this process. There is no game here, so only pure exports work.
 * `bridge` stands in for the object that the loader gives the module.
 */
export async function instantiate<Exports>(bridge: object = {}, options?: BuildOptions): Promise<Exports> {
  const { glue, wasm } = await compile(profileOf(options));
  const createGlue = new Function(`return ${glueFactory(glue)}`)();
  const exports = createGlue(bridge, TextEncoder, TextDecoder);
  exports.initSync({ module: new WebAssembly.Module(wasm) });
  return exports;
}
