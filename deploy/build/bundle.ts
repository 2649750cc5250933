import { build, type Plugin } from "esbuild";
import { ReportedError } from "../cli/errors.ts";
import { ROOT } from "../cli/paths.ts";

/** The name under which the game's `require` finds the wasm. */
export const WASM_MODULE = "quartermaster";

/** The glue keeps its instance in a closure, so wrapped in a function it gives a fresh instance for each call. */
function glueFactory(glue: string): string {
  return `function (bridge) {\n${glue}\nreturn wasm_bindgen;\n}`;
}

function gluePlugin(glue: string): Plugin {
  return {
    name: "glue",
    setup(bundler) {
      bundler.onResolve({ filter: /^quartermaster:glue$/ }, () => ({ path: "glue", namespace: "generated" }));
      bundler.onLoad({ filter: /^glue$/, namespace: "generated" }, () => ({
        contents: `export default ${glueFactory(glue)}`,
      }));
    },
  };
}

/** Bundles js/main.ts and the glue into the text of the game's `main` module. Recordings name `buildId`. */
export async function bundle(glue: string, buildId = ""): Promise<string> {
  const result = await build({
    absWorkingDir: ROOT,
    entryPoints: ["js/main.ts"],
    bundle: true,
    format: "cjs",
    target: "es2022",
    external: [WASM_MODULE],
    define: { BUILD: JSON.stringify(buildId) },
    plugins: [gluePlugin(glue)],
    // Otherwise the comments that name each package would hold the path of the cache.
    preserveSymlinks: true,
    write: false,
  }).catch(() => {
    throw new ReportedError("esbuild failed.");
  });
  return result.outputFiles[0].text;
}
