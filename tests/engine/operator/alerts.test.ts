import assert from "node:assert/strict";
import { ask } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

/** Checks the mail of the next ticks. A global reset falls among them, and must repeat nothing. */
async function expectMail(world: World, ...expected: RegExp[]): Promise<void> {
  await world.run(12);
  world.bot.globalReset();
  await world.run(12);
  const mail = world.bot.notifications.splice(0).map(({ text }) => text);
  assert.equal(mail.length, expected.length, mail.join("\n"));
  expected.forEach((pattern, index) => assert.match(mail[index], pattern));
}

scenario("safe mode, a nuke, a downgrade and an attack are read from the game and mailed", async (world) => {
  const spawn = world.found("W7N3", { level: 7, safeMode: false });
  await expectMail(world);
  world.patch(world.controller(), { safeMode: world.time + 90 });
  await expectMail(world, /Safe mode is on in W7N3 for [89]\d ticks/);
  world.add("nuke", { x: 20, y: 30 }, { landTime: world.time + 50_000, launchRoomName: "W1N1" });
  await expectMail(world, /A nuke lands at .*20,30.* in (50000|499\d\d) ticks/);
  world.patch(world.controller(), { downgradeTime: world.time + 5000 });
  await expectMail(world, /W7N3 is near a downgrade from RCL7: (5000|49\d\d) ticks left/);
  await expectMail(world, /Safe mode has ended in W7N3/);
  world.addCreep("attack, move", world.freeTiles(spawn).at(-1)!, { user: world.addPlayer("Rival").id });
  await expectMail(world, /W7N3 is under attack by Rival; attacking creeps: 1/);
});

const BROKEN_VISUALS = `RoomVisual.prototype.import = () => { throw new Error("no paint"); };`;

scenario("repeated faults are mailed once, and shown", { prelude: BROKEN_VISUALS }, async (world) => {
  world.found("W7N3");
  await world.run(2);
  await ask(world, 'set("visuals.dashboard", true)');
  await world.run(30);
  await expectMail(world, /Repeated faults: 3 in 1500 ticks, the last in visuals/);
  assert.match(await ask(world, "faults()"), /visuals +3 +\d+\n[^]*trap +visuals +Error: no paint/);
});
