// What a neighbour does for a colony under siege.
import assert from "node:assert/strict";
import { crew, held } from "../../../support/crew.ts";
import { ask } from "../../../support/operator.ts";
import { scenario, type World } from "../../../support/scenario.ts";
import { besiege, stageFortress } from "../../../support/siege.ts";

async function stagePair(world: World, neighbour: string): Promise<void> {
  await stageFortress(world, "W7N3", { level: 6, rampartHits: 5_000_000, warStock: 0, storage: 30_000 });
  await stageFortress(world, neighbour, { level: 8, warStock: 6000, storage: 500_000 });
}

scenario("boosts and energy come by terminal, and the siege is broken with them", { gcl: 2 }, async (world) => {
  // It is too far to send fighters.
  await stagePair(world, "W2N8");
  const energy = () => ["storage", "terminal"].reduce((sum, type) => sum + held(world.bot.owned(type, "W7N3")[0]), 0);
  const before = energy();
  let wasBoosted = false;
  world.onTick(() => {
    const own = crew(world, "defender", "W7N3");
    wasBoosted ||= own.some(({ body = [] }) => body.some(({ boost }) => boost === "XUH2O"));
  });
  const { outcome } = await besiege(world, "duo", { boosted: true, retreats: 0, ticks: 700 });
  assert.match(outcome, /killed|left/);
  assert.ok(wasBoosted && energy() > before, `${energy()} energy after ${before}`);
});

scenario("without sends, the neighbour's own fighters come and break it", { gcl: 2 }, async (world) => {
  await stagePair(world, "W8N3");
  await ask(world, 'set("authority.balancing", "manual")');
  let hasCome = false;
  world.onTick(
    () => void (hasCome ||= world.bot.creeps("W7N3").some(({ name }) => /^(defender|archer)-W8N3/.test(String(name)))),
  );
  const { outcome } = await besiege(world, "duo", { boosted: true, retreats: 0, ticks: 800 });
  assert.deepEqual([hasCome, /killed|left/.test(outcome)], [true, true], outcome);
});
