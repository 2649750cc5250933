import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import { findProgram } from "./programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const executablePath = findProgram(...NAMES);

/** Opens a report and inspects it. A page error or any request fails the test; without a browser it is skipped. */
export async function inBrowser(context: TestContext, file: string, inspect: (page: Page) => Promise<void>) {
  if (!executablePath) return context.skip("Install chromium to check the report in a browser.");
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 1000 } });
    const url = pathToFileURL(file).href;
    const trouble: string[] = [];
    page.on("request", (request) => request.url().startsWith(url) || trouble.push(`request ${request.url()}`));
    page.on("pageerror", (error) => trouble.push(String(error)));
    // A request that the page's own policy blocks shows only here.
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    await page.goto(url);
    await inspect(page);
    assert.deepEqual(trouble, []);
  } finally {
    await browser.close();
  }
}

/** What the replay shows now. */
export function picture(page: Page): Promise<string> {
  return page.locator("#replay").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}
