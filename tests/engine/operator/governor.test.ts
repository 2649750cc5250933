import assert from "node:assert/strict";
import { ask, nextStats, stat, TIERS } from "../../support/operator.ts";
import { scenario, type World } from "../../support/scenario.ts";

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
