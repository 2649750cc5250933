import { join } from "node:path";
import { build, stop } from "esbuild";

/** One HTML page that needs no other file, from the `main.ts` and `style.css` of a folder. */
export async function bundlePage(folder: string, policy: string, body: string): Promise<string> {
  // A Ctrl-C that ended a run has also killed the esbuild process that built the bot. This makes way for a new one.
  await stop();
  const { outputFiles } = await build({
    entryPoints: ["main.ts", "style.css"].map((file) => join(folder, file)),
    bundle: true,
    minify: true,
    target: "es2022",
    banner: {
      js: "/* May include uPlot, (c) Leon Sorokin, and fflate, (c) Arjun Barrett, both under the MIT licence. */",
    },
    // Needed to name the two outputs; nothing is written.
    outdir: "page",
    write: false,
  });
  const text = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))!.text;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>Quartermaster</title>
<style>${text(".css")}</style>
</head>
<body>
${body}
<script>${text(".js")}</script>
</body>
</html>
`;
}

/** The browser itself holds a page to fetching nothing. */
export const OFFLINE = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
