// What is refused, waited out and taken back. `long/` has the fighting.

import assert from "node:assert/strict";
import { ask, stat } from "../../support/operator.ts";
import { addStronghold, scenario } from "../../support/scenario.ts";
import { BOOSTS, soldiers, stageWarlord, untilTold } from "../../support/war.ts";

scenario("orders are refused, waited out and taken back, and level 5 is avoided", async (world) => {
  const theirs = "W2N4";
  await stageWarlord(world, "W3N4", BOOSTS);
  await addStronghold(world, "W4N4", { level: 5 });
  world.found(theirs, { level: 3, user: world.addPlayer("Rival").id, safeMode: true });
  await ask(world, 'set("remotes.rooms", 0)');
  await untilTold(world, 'why("campaign")', /stronghold of level 5, and the bot clears up to level 4/, 250);
  await untilTold(world, `intel("${theirs}")`, /owned by "Rival"/, 200);

  assert.match(await ask(world, 'attack("W3N4", "confirm")'), /Refused: W3N4 is one of your own colonies/);
  assert.match(await ask(world, `attack("${theirs}", "yes")`), /Refused: confirm must be one of confirm, cancel/);
  assert.match(await ask(world, `guard("${theirs}")`), /Refused: that room is owned by "Rival"/);
  await ask(world, 'player("Rival", "friendly")');
  assert.match(await ask(world, `attack("${theirs}", "confirm")`), /Refused: .*"Rival", who is your ally/);
  await ask(world, 'player("Rival", "neutral")');

  await world.bot.console(`new RoomPosition(25, 25, "W3N4").createFlag("attack1")`);
  await world.bot.console(`Game.flags.attack1.setPosition(new RoomPosition(25, 25, "${theirs}"))`);
  await untilTold(world, "campaigns()", /in safe mode for \d+ more ticks/, 200);
  assert.deepEqual(soldiers(world), []);
  await world.bot.console("Game.flags.attack1.remove()");
  await untilTold(world, "campaigns()", /the campaign to attack in W2N4 is cancelled/, 30);
  await world.run(10);
  assert.equal(stat(world, "campaigns.live"), 0);
});
