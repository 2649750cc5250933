import assert from "node:assert/strict";
import { ask, holdBucket, nextStats, POSTURES, stat, TIERS } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

const posture = (world: World) => POSTURES[stat(world, "governor.posture")];

for (const resets of [false, true]) {
  scenario(`the posture follows the bucket${resets ? ", across global resets" : ""}`, async (world) => {
    world.found("W7N3");
    await world.run(2);
    const seen = [];
    for (const bucket of [10_000, 4800, 8500, 1300, 2600, 3300, 9500]) {
      if (resets) world.bot.globalReset();
      const release = holdBucket(world, () => bucket);
      await world.run();
      const atOnce = posture(world);
      await nextStats(world);
      assert.deepEqual([posture(world), stat(world, "cpu.bucket")], [atOnce, bucket]);
      seen.push(atOnce);
      release();
    }
    assert.deepEqual(seen, ["open", "recovery", "recovery", "emergency", "emergency", "recovery", "open"]);
  });
}

scenario('why("lease") names the true blocker with its figures', async (world) => {
  world.found("W7N3");
  let bucket = 10_000;
  holdBucket(world, () => bucket);
  await world.run(3);
  const why = async (ticks: number) => (await world.run(ticks - 1), ask(world, 'why("lease")'));

  await ask(world, "override(0, 50)");
  assert.match(await why(10), /override holds capacity at 0 for 40 more ticks\. Remedy: debug\.override\("off"\)/);
  await ask(world, 'override("off")');
  assert.match(await why(1), /^Leases: \d of 4 [^]*scouting +it has no work to ask a lease for/);
  bucket = 4800;
  assert.match(await why(2), /recovery posture: the bucket is 4800 and must reach 9000/);
  bucket = 1300;
  assert.match(await why(2), /emergency posture: the bucket is 1300, recovery begins at 3000 and leases at 9000/);
  bucket = 10_000;
  assert.match(await why(33), /proven capacity is 0, and rises in 70 ticks/);
  world.onTick(() => (bucket -= 30));
  assert.match(
    await why(100),
    /horizon is brief: the bucket of 70\d\d drains by 2\d\.\d a tick and reaches 5000 in \d\d /,
  );
});

scenario("an override ends by itself", async (world) => {
  world.found("W7N3");
  holdBucket(world, () => 10_000);
  await world.run(2);
  await ask(world, "override(1, 25)");
  const seen: number[] = [];
  while (seen.length < 26) seen.push(Number(/capacity +(\d)/.exec(await ask(world, "governor()"))?.[1]));
  assert.deepEqual(seen, [...Array(25).fill(1), 4]);
});

scenario("Memory pressure is sampled from raw memory", async (world) => {
  world.found("W7N3");
  world.bot.rawMemory = JSON.stringify({ notes: "x".repeat(1_810_000) });
  await nextStats(world);
  assert.deepEqual([stat(world, "governor.memory.pressure"), stat(world, "launch.slots")], [2, 0]);
  assert.match(await ask(world, "memory()"), /pressure +critical[^]*stats and all else +18\d{5}/);
  world.bot.editMemory((memory) => delete memory.notes);
  await world.until(() => stat(world, "governor.memory.pressure") === 0, 260);
  assert.ok(stat(world, "governor.memory.growth") < 0);
});

/** Private servers have no pixels, so the prelude takes the order and the scenario takes the payment. */
const WITH_PIXELS = `beforeLoop(() => (Game.cpu.generatePixel = () => ((globalThis.pixelAt = Game.time), OK)));`;

function chargeForPixels(world: World): number[] {
  const ticks: number[] = [];
  world.onTick(() => {
    if (world.bot.evaluate("globalThis.pixelAt") !== world.time - 1) return;
    ticks.push(world.time - 1);
    world.bot.bucket = 0;
  });
  return ticks;
}

scenario(
  "pixels are opt-in, wait for peace, and bring no austerity",
  { prelude: WITH_PIXELS, cpu: 100 },
  async (world) => {
    const spawn = world.found("W7N3");
    const pixels = chargeForPixels(world);
    await world.run(20);
    const raider = world.addCreep("attack, move", world.freeTiles(spawn).at(-1)!, {
      user: world.addPlayer("Rival").id,
    });
    await ask(world, 'set("governor.pixels", true)');
    await world.run(10);
    assert.equal(pixels.length, 0);

    world.remove(raider);
    const eachTick = () => assert.equal(TIERS[stat(world, "governor.tier")], "abundant");
    await world.until(() => pixels.length === 2, { limit: 200, eachTick });
    await nextStats(world);
    assert.equal(stat(world, "governor.pixels"), 2);
    assert.doesNotMatch(world.bot.log, /CPU emergency/);
  },
);

scenario("on a server without pixels the setting does nothing, and says so", async (world) => {
  world.found("W7N3");
  await world.run(2);
  await ask(world, 'set("governor.pixels", true)');
  await nextStats(world);
  assert.deepEqual([stat(world, "governor.pixels"), stat(world, "faults.total")], [0, 0]);
  assert.match(await ask(world, "governor()"), /this server has none/);
});

scenario('why("lease") names the class that holds the only lease', async (world) => {
  world.found("W7N3", { level: 3 });
  await world.run(2);
  await ask(world, "override(1, 500)");
  let reply = "";
  for (let tick = 0; tick < 200 && !reply.includes("the only lease"); tick++) reply = await ask(world, 'why("lease")');
  const holder = /the only lease is with (?:its peer )?(\w+)/.exec(reply)?.[1];
  assert.match(reply, new RegExp(`^Leases: 1 of 1 [^]*\\n${holder} +leased for \\d+ more ticks`));
});
