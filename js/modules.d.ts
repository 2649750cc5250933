/** wasm-bindgen's glue, which the build wraps in a factory so that each call gives a fresh instance. */
declare module "quartermaster:glue" {
  export interface Bindings {
    initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
    marker_address(): number;
    boot(faults: string): void;
    run_tick(): void;
    command(name: string, args: string): string;
    command_names(): string;
    lose_recording(): void;
  }

  export default function createGlue(bridge: object): Bindings;
}

declare module "fastestsmallesttextencoderdecoder";
