// The live page in a browser, on the real private server.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertFitsPhone, inBrowser, PHONE, picture, tilePosition } from "../../support/browser.ts";
import { eventually, stageServer, startServer, writeBot } from "../../support/local-server.ts";
import { freePort } from "../../support/mock-server.ts";
import { assertRefused, Sandbox } from "../../support/sandbox.ts";

const HOSTILE = `</script><img src="x.png" onerror="document.title='owned'">&amp;`;
const SPAWN = { x: 33, y: 11 };
/** Deep in rock, where no defender can end the test early. */
const INTRUDER = { x: 43, y: 20 };

const PUBLISHER = `module.exports.loop = () => {
  RawMemory.segments[7] = ${JSON.stringify(`segment ${HOSTILE}`)};
  RawMemory.setPublicSegments([7]);
};`;
const READER = `afterLoop(() => {
  RawMemory.setActiveForeignSegment("PublisherBot", 7);
  if (RawMemory.foreignSegment?.data && Game.time % 20 === 0) console.log(RawMemory.foreignSegment.data);
});`;

const shows = (page: Page, selector: string, hasText: string | RegExp) =>
  page.locator(selector, { hasText }).first().waitFor();

async function assertFollows(page: Page): Promise<void> {
  await shows(page, ".pulse", /^Live · tick/);
  const [clock, before] = [await page.locator(".pulse").innerText(), await picture(page)];
  await eventually("the tick changes", async () => (await page.locator(".pulse").innerText()) !== clock);
  await eventually("the picture changes", async () => (await picture(page)) !== before);
}

test("the page follows a game on the real server", async (context) => {
  const sandbox = new Sandbox(context);
  const [port, pagePort] = [await freePort(), await freePort()];
  let controller = SPAWN;
  await stageServer(sandbox, async (world) => {
    world.addStructures("extension", 5, world.found("W7N3", { at: SPAWN, level: 2 }));
    world.fillEnergy();
    const { id: user } = world.addPlayer(HOSTILE, { code: "" });
    world.addCreep("attack, move", INTRUDER, { user, name: `name ${HOSTILE}` });
    world.patch((controller = world.controller()), { sign: { user, text: `sign ${HOSTILE}`, time: 1, datetime: 1 } });
  });
  sandbox.write("publisher/main.js", PUBLISHER);
  const code = ["--from", writeBot(sandbox, "reader", READER), "--bot", "publisher@W2N2"];
  const args = [...code, "--watch-port", `${pagePort}`, "--tick-ms", "150"];
  const server = await startServer(sandbox, port, args);
  assert.match(server.outcome.stdout, /the new code of --from.*old code stays on branch "default"/);
  const writes = sandbox.audit().length;

  assertRefused(await sandbox.qm(["watch", "--port", `${pagePort}`]), /port \d+ is in use. Give another --port/);
  const watch = sandbox.start(["watch", "--port", "0"]);
  await eventually("qm watch is ready", () => watch.outcome.stdout.includes("http"));

  await inBrowser(context, server.page, async (page, open) => {
    const click = async (tile: typeof SPAWN) => page.locator("#replay").click(await tilePosition(page, tile));
    await assertFollows(page);
    await shows(page, ".answers summary", "spawn");
    await shows(page, ".empire .colony.threatened", "under attack");
    await shows(page, ".notice", "W7N3: safe mode");
    await shows(page, ".curves", "CPU bucket");
    await click(SPAWN);
    await shows(page, ".details", "spawn Spawn1");
    await shows(page, ".told pre", "W7N3");

    await click(INTRUDER);
    await shows(page, ".details", `creep name ${HOSTILE}`);
    await shows(page, ".told pre", "belongs to");
    await click(controller);
    await shows(page, ".details", `Signed by ${HOSTILE}: “sign ${HOSTILE}”`);
    await shows(page, ".status", `1 creep of ${HOSTILE}`);
    await shows(page, ".console pre", "segment </script><img src=");
    assert.deepEqual([await page.locator("img").count(), await page.title()], [0, "Quartermaster on local"]);

    await page.getByRole("button", { name: "W2N2 PublisherBot" }).click();
    await shows(page, ".status", "RCL 1, owned by PublisherBot");
    await page.getByRole("searchbox").fill("w50n50");
    await page.keyboard.press("Enter");
    await shows(page, ".notice", "has no room W50N50");
    await page.locator(".empire .colony").click();
    await shows(page, ".status", "RCL 2");

    const phone = await open(PHONE);
    await shows(phone, ".answers summary", "spawn");
    await shows(phone, ".status", "RCL 2");
    await phone.locator("#replay").tap(await tilePosition(phone, { x: INTRUDER.x + 1, y: INTRUDER.y }));
    await shows(phone, ".details", `creep name ${HOSTILE}`);
    await assertFitsPhone(phone);
    await phone.close();

    await inBrowser(context, /http\S+/.exec(watch.outcome.stdout)![0], async (other) => {
      await shows(other, ".status", "RCL 2");
      server.child.kill("SIGINT");
      await Promise.all([
        shows(page, ".notice", "has lost qm watch"),
        shows(other, ".notice", "is lost"),
        server.ended,
      ]);
      const again = await startServer(sandbox, port, args);
      assert.match(again.outcome.stdout, /with the code it had\.\n.*PublisherBot plays on in W2N2/);
      for (const each of [page, other]) await assertFollows(each);
    });
  });
  assert.equal(sandbox.audit().length, writes);
  watch.child.kill("SIGINT");
  assert.deepEqual([(await watch.ended).status, watch.outcome.stderr], [0, ""]);
});
