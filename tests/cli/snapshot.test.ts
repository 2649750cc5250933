import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { readMemory } from "../../deploy/live/memory.ts";
import { writeSnapshot } from "../../deploy/snapshot/file.ts";
import { readSegment, writeSegment } from "../../deploy/snapshot/segments.ts";
import { inBrowser } from "../support/browser.ts";
import { BOT, connectTo, eventually, startServer } from "../support/local-server.ts";
import { freePort } from "../support/mock-server.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

test("a snapshot from the real server", async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  const server = await startServer(sandbox, port, ["--from", BOT]);
  await eventually("there are stats", () => readMemory(connectTo(sandbox, port), "stats"));
  const take = (...args: string[]) => sandbox.qm(["snapshot", "--server", "local", ...args]);
  const play = (...args: string[]) => sandbox.qm(["demo", "--ticks", "30", "--snapshot", ...args], { QM_MODULES: BOT });

  assertRefused(await take("W7N3", "--out", "."), /it is a folder/);
  assert.deepEqual(sandbox.audit(), []);
  assertRefused(await take("W1N1"), /one of our colonies \(W7N3\)/);
  const taken = await take("w7n3");
  assert.match(taken.stdout, /^W7N3 at tick [\d,]+, with \d+ objects: /, taken.stderr);
  assert.match(sandbox.audit().at(-1)!.line, /debug.snapshot\("W7N3"/);
  const connection = connectTo(sandbox, port, true);
  await writeSegment(connection, 70, "the player's own");
  assert.equal((await take("W7N3", "--out", "again.json")).status, 0);
  assert.equal(await readSegment(connection, 70), "the player's own");
  server.child.kill("SIGINT");
  const text = readFileSync(sandbox.path(globSync("W7N3-*.json", { cwd: sandbox.home })[0]), "utf8");
  const { checksum: _checksum, ...data } = JSON.parse(text);

  await context.test("is refused in one line when it is damaged, newer or too large", async () => {
    writeSnapshot(sandbox.path("invalid.json"), { ...data, terrain: "0" });
    assertRefused(await play("invalid.json"), /no valid snapshot \(terrain: /);
    assertRefused(await play("absent.json"), /Cannot read absent.json \(ENOENT\)/);
    assertRefused(await play("my world"), /Cannot read my world \(EISDIR\)/);
    assertRefused(await play("absent.json", "--room", "W1N1"), /cannot be used with/);
    const refusals: [string, RegExp][] = [
      [text.slice(0, 3000), /not JSON, or is cut short/],
      ["null", /is not a snapshot/],
      [text.replace('"cpu":20', '"cpu":21'), /fails its checksum/],
      [text.replace('"schema":1', '"schema":2'), /has schema 2, and this qm reads only 1/],
      [text.padEnd(16 * 1024 * 1024 + 1), /is over 16 MiB/],
    ];
    for (const [content, cause] of refusals) assertRefused(await play(sandbox.write("bad.json", content)), cause);
    assert.ok(!existsSync(sandbox.path("quartermaster-demo.html")));
  });

  await context.test("plays on in the demo, with unknown fields and as an editor saves it", async (playing) => {
    const objects = data.objects.map((object: object) => ({ ...object, colour: "red" }));
    writeSnapshot(sandbox.path("more.json"), { ...data, objects, weather: "fine" });
    const reordered = Object.entries(JSON.parse(readFileSync(sandbox.path("more.json"), "utf8"))).toReversed();
    const edited = `\uFEFF${JSON.stringify(Object.fromEntries(reordered), null, 4).replaceAll("\n", "\r\n")}`;
    const { status, stdout, stderr } = await play(sandbox.write("edited.json", edited));
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^Played 30 ticks/);
    await inBrowser(playing, sandbox.path("quartermaster-demo.html"), async (page) => {
      assert.match(await page.locator("header").innerText(), /Quartermaster in W7N3\s+Snapshot of tick/);
      assert.equal(await page.getByRole("slider").inputValue(), String(data.tick + 30));
    });
  });
});
