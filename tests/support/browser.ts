import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findProgram } from "./programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const executablePath = findProgram(...NAMES);

export const PHONE: BrowserContextOptions = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/**
 * Opens a report's file or a live page's address, and inspects it. A page error or a request to anywhere else fails the
 * test; without a browser it is skipped. `open` gives the same in a further window.
 */
export async function inBrowser(
  context: TestContext,
  place: string,
  inspect: (page: Page, open: (device: BrowserContextOptions) => Promise<Page>) => Promise<void>,
) {
  if (!executablePath) return context.skip("Install chromium to check the page in a browser.");
  const isLive = place.startsWith("http:");
  const url = isLive ? place : pathToFileURL(place).href;
  const browser = await chromium.launch({ executablePath });
  const trouble: string[] = [];
  const open = async (device: BrowserContextOptions): Promise<Page> => {
    const page = await browser.newPage({ offline: !isLive, reducedMotion: "reduce", ...device });
    page.setDefaultTimeout(120_000);
    page.on("request", (request) => request.url().startsWith(url) || trouble.push(`request ${request.url()}`));
    page.on("pageerror", (error) => trouble.push(String(error)));
    // A request that the page's own policy blocks shows only here. So does a lost line, which a live page outlasts.
    page.on("console", (message) => {
      if (message.type() === "error" && !(isLive && message.text().includes("net::ERR_"))) trouble.push(message.text());
    });
    await page.goto(url);
    return page;
  };
  try {
    await inspect(await open({ viewport: { width: 1280, height: 1000 } }), open);
    assert.deepEqual(trouble, []);
  } finally {
    await browser.close();
  }
}

/** Where a tile is in the picture of a whole room. */
export async function tilePosition(page: Page, { x, y }: { x: number; y: number }) {
  const { width } = (await page.locator("#replay").boundingBox())!;
  return { position: { x: ((x + 0.5) / 50) * width, y: ((y + 0.5) / 50) * width } };
}

export async function assertFitsPhone(page: Page): Promise<void> {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport!.width);
}

/** What the replay shows now. */
export function picture(page: Page): Promise<string> {
  return page.locator("#replay").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}
