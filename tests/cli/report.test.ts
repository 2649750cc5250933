import assert from "node:assert/strict";
import { test } from "node:test";
import { consoleLines } from "../../deploy/report/console.ts";
import { TrackReader } from "../../deploy/report/track.ts";
import { writeReport } from "../../deploy/report/write.ts";
import { assertFitsPhone, inBrowser, PHONE, picture, tilePosition } from "../support/browser.ts";
import { Sandbox } from "../support/sandbox.ts";
import { C, Recorder, scenario } from "../support/scenario.ts";
import { WORKER_BOT } from "../support/worker-bot.ts";

const HOSTILE = `</script><img src="x.png" onerror="document.title='owned'"> & grüße`;

const TALKATIVE_BOT = `module.exports.loop = () => {
  if (Game.time % 10 === 0) Memory.stats = {
    time: Game.time,
    governor: { posture: Game.time < 20 ? 0 : 2 },
    launch: { classes: { remoteDevelopment: { leased: 1, enhanced: Game.time < 30 ? 0 : 1 } } },
  };
  if (Game.time === 2) console.log(${JSON.stringify(HOSTILE)});
  if (Game.time === 3) throw new Error(${JSON.stringify(HOSTILE)});
};`;

scenario("the recording agrees with the engine on every tick", { code: WORKER_BOT }, async (world) => {
  world.found("W7N3", { at: { x: 33, y: 11 } });
  world.patch(world.controller(), { progress: 195 });
  const creep = world.addCreep(
    "work, carry, 2 move",
    { x: 33, y: 12 },
    { name: "upgrader-W7N3-1", store: { energy: 50 } },
  );
  const recorder = new Recorder(world);
  const seen: number[][] = [];
  let levelledAt: number | undefined;
  await world.run(80, () => {
    const { x, y, store } = world.get(creep)!;
    seen.push([y * 50 + x, store!.energy]);
    if (world.controller().level === 2) levelledAt ??= world.time - 1;
  });

  const { rooms, milestones, curves, totals } = recorder.report("");
  const { tracks, role } = rooms[0].things.find(({ label }) => label === creep.name)!;
  const [place, energy] = [new TrackReader(tracks.place!), new TrackReader(tracks.energy!)];
  assert.deepEqual(
    seen.map((_, index) => [place.at(index + 1), energy.at(index + 1)]),
    seen,
  );
  assert.equal(role, "upgrader");
  assert.deepEqual(milestones, [{ room: "W7N3", level: 2, tick: levelledAt }]);
  assert.deepEqual([curves.ticks.at(-1), curves.values.controlPoints.at(-1)], [80, world.bot.controlPoints]);
  assert.deepEqual(
    curves.values["cpu.intents"].slice(1),
    world.bot.costs.map(({ fees }) => Number(fees.toFixed(2))),
  );
  assert.equal(totals.creeps, world.bot.owned("creep").length);
});

scenario(
  "a staged world shows in a browser, by room and tick, with hostile text as text",
  { code: TALKATIVE_BOT, allowErrors: true },
  async (world, context) => {
    const spawn = world.found("W7N3", { at: { x: 33, y: 11 }, level: 8 });
    const kinds = Object.keys(C.CONSTRUCTION_COST);
    for (const kind of kinds) world.addStructures(kind, 1, spawn);
    world.addCreep("move", { x: 33, y: 12 }, { name: HOSTILE });
    const recorder = new Recorder(world);
    await world.run(15);
    world.addCreep("move", world.freeTiles(world.controller("W8N3"))[0], { name: "scout-W7N3-1" });
    await world.run(20);
    const file = new Sandbox(context).path("report.html");
    await writeReport(recorder.report(HOSTILE), file);

    await inBrowser(context, file, async (page, open) => {
      const text = (selector: string) => page.locator(selector).allInnerTexts();
      await page.locator("#replay").hover(await tilePosition(page, { x: 33, y: 12 }));
      assert.deepEqual(await text(".details b"), [`creep ${HOSTILE}`]);
      const [logged, thrown] = await text(".console pre");
      assert.deepEqual([logged, thrown.split("\n")[0], await page.title()], [HOSTILE, `Error: ${HOSTILE}`, HOSTILE]);
      assert.equal(await page.locator("img").count(), 0);
      const legend = (await text(".legend .key")).map((name) => name.replaceAll(" ", ""));
      assert.deepEqual(
        kinds.filter((kind) => !legend.includes(kind.toLowerCase())),
        [],
      );
      assert.deepEqual(await text(".lane .state"), ["nearly empty", "extra CPU"]);

      await page.mouse.move(0, 0);
      const home = await picture(page);
      await page.goto(`${page.url()}#tick=19&room=w8n3`);
      await page.getByRole("button", { name: "W8N3", pressed: true }).waitFor();
      assert.ok((await picture(page)) !== home);
      assert.deepEqual(await text(".status, .lane .state"), ["1 scout", "healthy", "running"]);

      const phone = await open(PHONE);
      await phone.locator("#replay").tap(await tilePosition(phone, { x: 33, y: 12 }));
      assert.deepEqual(await phone.locator(".details b").allInnerTexts(), [`creep ${HOSTILE}`]);
      await assertFitsPhone(phone);
    });
  },
);

test("repeated console lines fold, and chatter crowds out no error", () => {
  const chatter = Array.from({ length: 2500 }, (_, time) => ({ time, text: `line ${time}` }));
  const { lines, omitted } = consoleLines(
    chatter,
    [2600, 2601].map((time) => ({ time, text: "boom" })),
  );
  assert.deepEqual([lines.length, omitted], [2001, 500]);
  assert.deepEqual(lines.at(-1), { tick: 2600, text: "boom", error: true, count: 2 });
});
