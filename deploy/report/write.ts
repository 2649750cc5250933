import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { refuseOutput } from "../cli/output.ts";
import { bundlePage, OFFLINE } from "./bundle.ts";
import type { Report } from "./data.ts";

/** Writes one HTML file that needs nothing else, and returns its size in bytes. */
export async function writeReport(report: Report, path: string): Promise<number> {
  // In base64 the data holds no character that HTML could read, whatever players have written.
  const data = gzipSync(JSON.stringify(report), { level: 9 }).toString("base64");
  const body = `<main><noscript>This report needs JavaScript. It uses no network.</noscript></main>
<script id="report" type="application/gzip">${data}</script>`;
  const html = await bundlePage(join(import.meta.dirname, "page"), OFFLINE, body);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, html);
  } catch (error) {
    refuseOutput(path, (error as NodeJS.ErrnoException).code);
  }
  return Buffer.byteLength(html);
}
