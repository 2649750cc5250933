import assert from "node:assert/strict";
import { assertAllStand, buildAll, lacking, planned, sites, standing } from "../../support/base.ts";
import { stageColony } from "../../support/colony.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

scenario("the bot draws the plan that qm plan shows, across frequent global resets", { cpu: 300 }, async (world) => {
  const { plan } = await stageColony(world, "W7N3", { level: 1, at: { x: 33, y: 11 } });
  const storage = plan.slots.find(({ type }) => type === "storage")!;
  await world.until(() => /planned around/.test(world.bot.log), {
    limit: 60,
    eachTick: () => world.time % 4 || world.bot.globalReset(),
  });
  assert.match(await ask(world, "plan()"), new RegExp(`Storage at ${storage.x},${storage.y}, anchor spawn`));
  await nextStats(world);
  assert.ok(Math.abs(stat(world, "rooms.W7N3.layout.score") - plan.score.total) < 0.01);
  assert.equal(stat(world, "faults.total"), 0);
});

scenario("planning is spread over ticks, and is not done again", async (world) => {
  world.found("W8N3");
  await world.run(5);
  assert.match(await ask(world, 'why("build")'), /Planning: \d of \d\d candidates/);
  await planned(world);
  world.bot.globalReset();
  await world.run(150);
  assert.equal(world.bot.log.match(/planned around/g)?.length, 1);
  assert.deepEqual(world.bot.overruns, []);
});

scenario("a room in which the stamps do not fit gets a reason and a working colony", async (world) => {
  // Corridors two tiles wide, round blocks of rock.
  const isOpen = (x: number, y: number) => x >= 12 && x < 32 && y >= 12 && y < 32 && (x % 6 < 2 || y % 6 < 2);
  world.addRoom("W7N3", {
    terrain: (x, y) => (isOpen(x, y) ? "plain" : "wall"),
    controller: { x: 26, y: 27 },
    sources: [
      { x: 15, y: 17 },
      { x: 26, y: 15 },
    ],
  });
  world.found("W7N3", { at: { x: 19, y: 21 }, level: 2 });
  await planned(world);
  const why = await ask(world, 'why("build")');
  assert.match(why, /the exact core does not fit/);
  assert.match(why, /no room for 10 of the 10 lab structures/);

  world.setLevel(4);
  await buildAll(world, 1000);
  assert.deepEqual(lacking(world), []);
  await world.until(() => world.controller().progress! > 500, 1500);
});

scenario("a lost Storage flags the plan, which stays where it is", async (world) => {
  await stageColony(world, "W7N3", { level: 4 });
  await planned(world);
  const [storage] = standing(world, "storage");
  world.remove(storage);
  await world.until(() => sites(world, "storage").length > 0 && /is gone; the plan stays/.test(world.bot.log), 300);
  assert.deepEqual(
    sites(world, "storage").map(({ x, y }) => [x, y]),
    [[storage.x, storage.y]],
  );
  assert.match(await ask(world, "plan()"), /anchor lost/);
  assert.equal(world.bot.log.match(/planned around/g)?.length, 1);
});

scenario("the operator's lab site is checked, and old labs are only marked for relocation", async (world) => {
  await stageColony(world, "W8N3", { level: 6 });
  await planned(world);
  const [[storage], labs] = [standing(world, "storage"), standing(world, "lab")];
  assert.match(await ask(world, `labSite(${storage.x}, ${storage.y})`), /Refused: the labs would overlap the core/);
  assert.match(await ask(world, "labSite(0, 0)"), /Refused: the labs would cover/);
  assert.match(await ask(world, "labSite(12, 20)"), /corner at 12,20/);
  await world.until(() => /relocation required: 3 old labs/.test(world.bot.log), 100);
  assertAllStand(world, labs);

  for (const { x, y } of labs) assert.match(await ask(world, `demolish("lab", ${x}, ${y})`), /is demolished/);
  await buildAll(world, 1500);
  const isInside = ({ x, y }: { x: number; y: number }) => x >= 12 && x < 16 && y >= 20 && y < 24;
  assert.deepEqual(standing(world, "lab").map(isInside), [true, true, true]);
  await world.run(210);
  assert.doesNotMatch(await ask(world, "plan()"), /relocation/);
});

scenario("the plan visual is off by default, and draws what is still to be built", async (world) => {
  await stageColony(world, "W7N3", { level: 3 });
  await planned(world);
  assert.deepEqual(world.bot.visuals("W7N3"), []);
  await ask(world, 'set("visuals.plan", true)');
  await world.run();
  const drawn = (letter: string) => world.bot.visuals("W7N3").filter(({ text }) => text === letter).length;
  assert.deepEqual(["e", "T", "S", "St", "L"].map(drawn), [50, 5, 2, 1, 10]);
});
