// A whole power bank, with default settings and no boosts.

import assert from "node:assert/strict";
import { HIGHWAY, stageRaider, watchPower } from "../../../support/banks.ts";
import { crew } from "../../../support/crew.ts";
import { statAt } from "../../../support/operator.ts";
import { addPowerBank, scenario } from "../../../support/scenario.ts";

scenario("a bank of 3,000 power two rooms away is found, broken and brought home", async (world) => {
  await stageRaider(world);
  addPowerBank(world, HIGHWAY, { power: 3000 });
  const brought = watchPower(world);
  await world.until(() => crew(world, "breaker", HIGHWAY).length === 2, 1000);
  world.bot.globalReset();
  await world.until(() => statAt(world, "powerBanks.broken") === 1, 2000);
  assert.ok(brought.amount >= 2700, `${brought.amount} came home`);
  assert.equal(statAt(world, "powerBanks.delivered"), brought.amount);
  await world.until(() => ["breaker", "nurse", "porter"].flatMap((role) => crew(world, role)).length === 0, 200);
});

scenario("with boosts in stock one pair breaks a bank that plain pairs could not", async (world) => {
  await stageRaider(world, { XUH2O: 3000, XGHO2: 3000, XLHO2: 3000, XZHO2: 3000 });
  addPowerBank(world, HIGHWAY, { power: 5000, decayIn: 1900 });
  const brought = watchPower(world);
  await world.until(() => crew(world, "breaker", HIGHWAY).length > 0, 700);
  assert.match(JSON.stringify(crew(world, "breaker")[0].body), /XUH2O/);
  await world.until(() => statAt(world, "powerBanks.broken") === 1, 1600);
  assert.ok(brought.amount >= 4500, `${brought.amount} came home`);
});
