import assert from "node:assert/strict";
import { ask, holdBucket } from "../../support/operator.ts";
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

scenario("each change in a colony is mailed once", async (world) => {
  const spawn = world.found("W7N3", { level: 7, safeMode: false });
  const [second] = world.addStructures("spawn", 1, spawn);
  await expectMail(world);
  world.remove(second);
  await expectMail(world, /W7N3 has lost a spawn, and has 1 left/);
  world.patch(world.controller(), { safeMode: world.time + 30 });
  await expectMail(world, /Safe mode is on in W7N3 for \d\d ticks/);
  await expectMail(world, /Safe mode has ended in W7N3/);
  for (const x of [20, 21]) {
    world.add("nuke", { x, y: 30 }, { landTime: world.time + 50_000, launchRoomName: "W1N1" });
    await expectMail(world, new RegExp(`A nuke lands at .*${x},30.* in (50000|499\\d\\d) ticks`));
  }
  world.patch(world.controller(), { downgradeTime: world.time + 5000 });
  await expectMail(world, /W7N3 is near a downgrade from RCL7: \d+ ticks left/);
  assert.match(await ask(world, "alerts()"), /W7N3 +nuke on its way\n +W7N3 +downgrade near/);
  world.setLevel(7);
  await expectMail(world, /no longer near a downgrade/);
  world.abandon();
  world.found("W8N3");
  await expectMail(world, /W7N3 is no longer ours/);
});

scenario("a scout is no attack, and a raider who comes and goes is one", async (world) => {
  const spawn = world.found("W7N3", { safeMode: false });
  const rival = world.addPlayer("<b>Rival</b>");
  const stage = (body: string) => world.addCreep(body, world.freeTiles(spawn).at(-1)!, { user: rival.id });
  await world.run(2);
  await ask(world, 'set("alerts.calmTicks", 40)');
  stage("move");
  await expectMail(world);
  const raider = stage("attack, move");
  await expectMail(world, /W7N3 is under attack by \?b\?Rival\?\?b\?; attacking creeps: 1/);
  world.remove(raider);
  await expectMail(world);
  const again = stage("attack, move");
  await expectMail(world);
  world.remove(again);
  await world.run(20);
  await expectMail(world, /W7N3 has been calm for 40 ticks/);
});

scenario("an emergency is mailed when it begins and ends, unless mail is off", async (world) => {
  world.found("W7N3");
  let bucket = 10_000;
  holdBucket(world, () => bucket);
  await expectMail(world);
  bucket = 1200;
  await expectMail(world, /CPU emergency: the bucket is down to 1200/);
  bucket = 3500;
  await expectMail(world, /emergency is over/);
  await ask(world, 'set("alerts.notify", false)');
  bucket = 1100;
  await expectMail(world);
  assert.match(world.bot.log, /the bucket is down to 1100/);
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
