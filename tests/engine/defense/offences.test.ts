// What makes a neutral an enemy in a colony, and what does not.
import assert from "node:assert/strict";
import { approach } from "../../../deploy/engine/attackers/approach.ts";
import { sites } from "../../support/base.ts";
import { watchToll } from "../../support/nuisance.ts";
import { ask } from "../../support/operator.ts";
import { Hostile, scenario } from "../../support/scenario.ts";
import { watchFight, workingColony } from "../../support/siege.ts";

const checkpoint = await workingColony("W7N3", { level: 5, built: 4 });

scenario(
  "a creep that tramples a site is shot, and so is the next before it gets to one",
  { checkpoint },
  async (world) => {
    await world.until(() => sites(world).length > 0, 100);
    const [hostile, toll] = [new Hostile(world), watchToll(world, world.home)];
    const [first] = hostile.launch("stamper");
    await world.until(() => !world.get(first), 100);
    assert.match(await ask(world, "players()"), /"Raider" +enemy/);
    const { trampled } = toll;
    assert.ok(trampled >= 1 && trampled <= 2, `${trampled} were trampled`);
    const [second] = hostile.launch("stamper");
    await world.until(() => !world.get(second), 5);
    assert.equal(toll.trampled, trampled);
  },
);

scenario("a scout that only passes through is left alone", { checkpoint }, async (world) => {
  const [hostile, fight] = [new Hostile(world), watchFight(world)];
  const scout = hostile.send("move", approach(world, world.home, "left")[0], { task: "stand", room: "W7N2" });
  await world.until(() => world.get(scout)?.room === "W7N2", 150);
  assert.deepEqual(
    [fight.volleys, world.bot.owned("creep").filter(({ name }) => /^(guard|defender)/.test(name!))],
    [[], []],
  );
  assert.doesNotMatch(await ask(world, "players()"), /Raider/);
});
