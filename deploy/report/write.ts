import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, stop } from "esbuild";
import { refuseOutput } from "../cli/output.ts";
import type { Report } from "./data.ts";

/** The browser itself holds the page to being offline. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** Writes one HTML file that needs nothing else, and returns its size in bytes. */
export async function writeReport(report: Report, path: string): Promise<number> {
  const { script, style } = await bundlePage();
  // In base64 the data holds no character that HTML could read, whatever players have written.
  const data = gzipSync(JSON.stringify(report), { level: 9 }).toString("base64");
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>Quartermaster</title>
<style>${style}</style>
</head>
<body>
<main><noscript>This report needs JavaScript. It uses no network.</noscript></main>
<script id="report" type="application/gzip">${data}</script>
<script>${script}</script>
</body>
</html>
`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, html);
  } catch (error) {
    refuseOutput(path, (error as NodeJS.ErrnoException).code);
  }
  return Buffer.byteLength(html);
}

async function bundlePage(): Promise<{ script: string; style: string }> {
  // A Ctrl-C that ended the run has also killed the esbuild process that built the bot. This makes way for a new one.
  await stop();
  const { outputFiles } = await build({
    entryPoints: ["page/main.ts", "page/style.css"].map((file) => join(import.meta.dirname, file)),
    bundle: true,
    minify: true,
    target: "es2022",
    banner: {
      js: "/* Includes uPlot, (c) Leon Sorokin, and fflate, (c) Arjun Barrett, both under the MIT licence. */",
    },
    // Needed to name the two outputs; nothing is written.
    outdir: "page",
    write: false,
  });
  const text = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))!.text;
  return { script: text(".js"), style: text(".css") };
}
