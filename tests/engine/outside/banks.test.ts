// Which power banks are started, and which are given up. `long/banks.test.ts` breaks whole ones.

import assert from "node:assert/strict";
import { HIGHWAY, stageRaider } from "../../support/banks.ts";
import { crew } from "../../support/crew.ts";
import { ask, statAt } from "../../support/operator.ts";
import { addPowerBank, C, scenario, World } from "../../support/scenario.ts";

async function staged() {
  const world = await World.create();
  await stageRaider(world);
  await ask(world, 'set("remotes.rooms", 0)');
  await world.close();
  return world.save();
}
const checkpoint = await staged();

const until = (world: World, call: string, pattern: RegExp, limit: number) =>
  world.until(async () => world.time % 10 === 0 && pattern.test(await ask(world, call)), limit);

scenario("a bank that cannot be finished in time is never started", { checkpoint }, async (world) => {
  addPowerBank(world, HIGHWAY, { decayIn: 1500 });
  await until(world, 'why("powerBank")', /2000000 hits cannot be broken in the \d+ ticks before it decays/, 200);
  await world.run(120);
  assert.deepEqual([crew(world, "breaker"), statAt(world, "powerBanks.live")], [[], 0]);
});

scenario("a bank that would not pay is left, with the sum", { checkpoint }, async (world) => {
  addPowerBank(world, HIGHWAY, { power: 600 });
  await until(world, 'why("powerBank")', /would not pay: -\d+ energy = \+18000 power -\d+ bodies/, 200);
});

scenario("a rival is never attacked, and a bank that can no longer fall is given up", { checkpoint }, async (world) => {
  const bank = addPowerBank(world, HIGHWAY);
  const rival = world.addPlayer("Rival").id;
  const addRival = () => world.addCreep("5 attack, 5 move", world.freeTiles(bank)[0], { user: rival });
  const first = addRival();
  await until(world, 'why("powerBank")', /another player is at it/, 200);
  world.remove(first);
  await world.until(() => Number(world.get(bank)?.hits) < C.POWER_BANK_HITS, 800);

  const second = addRival();
  await ask(world, 'player("Rival", "enemy")');
  await world.run(40);
  assert.equal(world.get(second)?.hits, 1000);

  world.remove(second);
  world.patch(bank, { hits: 30_000_000 });
  await until(world, "powerBanks()", /given up, since it could not be broken in time/, 250);
});
