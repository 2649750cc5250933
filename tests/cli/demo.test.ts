import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { inBrowser, picture } from "../support/browser.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

test("the demo plays the bot, and its report works offline in a browser", async (context) => {
  const sandbox = new Sandbox(context);
  const args = ["demo", "--ticks", "120", "--out", "new folder/report.html"];
  const { status, stdout, stderr } = await sandbox.qm(args, { QM_MODULES: process.env.QM_MODULES! });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /Played 120 ticks: \d+ control points, [1-9]\d* creeps spawned\./);
  assert.match(stderr, /120\/120/);

  await inBrowser(context, sandbox.path("new folder/report.html"), async (page) => {
    assert.match(await page.locator("header").innerText(), /Quartermaster in W7N3\s+First spawn at 33,11 · 20 CPU/);
    assert.equal(await page.locator(".chart canvas").count(), 7);
    const slider = page.getByRole("slider");
    const atTheEnd = await picture(page);
    await slider.fill("0");
    assert.ok((await picture(page)) !== atTheEnd, "the slider changes the picture");
    await slider.fill("120");
    assert.ok((await picture(page)) === atTheEnd, "a tick always gives the same picture");
    await page.getByLabel("Traffic").check();
    assert.ok((await picture(page)) !== atTheEnd, "the traffic shows");

    await page.getByRole("heading", { name: "Console" }).scrollIntoViewIfNeeded();
    assert.ok((await slider.boundingBox())!.y >= 0, "the slider stays in sight");

    await slider.fill("0");
    await page.getByRole("button", { name: "Play" }).click();
    await page.waitForFunction(() => document.querySelector<HTMLInputElement>("[type=range]")!.valueAsNumber > 3);
  });
});

test("Ctrl-C ends the demo early, with a report of the ticks so far", { timeout: 60_000 }, async (context) => {
  const sandbox = new Sandbox(context);
  const { child, ended } = sandbox.start(["demo", "--ticks", "200000"], { QM_MODULES: process.env.QM_MODULES! });
  await once(child.stderr, "data");
  process.kill(-child.pid!, "SIGINT");
  const { status, stdout, stderr } = await ended;
  assert.equal(status, 130, stderr);
  assert.match(stdout, /Played \d+ ticks/);
  assert.deepEqual(readdirSync(sandbox.home), ["quartermaster-demo.html"]);
});

test("bad input is refused in one line, before anything is built or written", async (context) => {
  const sandbox = new Sandbox(context);
  sandbox.write("file", "");
  const refusals: [string[], RegExp][] = [
    [["--room", "W50N50"], /no room W50N50/],
    [["--room", "kitchen"], /room name such as/],
    [["--room", "W0N0"], /has no controller/],
    [["--at", "1,1"], /1,1 of W7N3 is a wall. Choose a free tile, such as/],
    [["--at", "50,3"], /from 0 to 49/],
    [["--ticks", "1e3"], /whole number from 1 to/],
    [["--cpu", "0"], /whole number from 1 to 500/],
    [["--out", "."], /it is a folder/],
    [["--out", "file/report.html"], /is not a folder/],
  ];
  for (const [args, cause] of refusals) assertRefused(await sandbox.qm(["demo", ...args]), cause);
  assert.deepEqual(readdirSync(sandbox.home), ["file"]);
});
