// A highway deposit from its discovery to its end, and drill O5.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew, held } from "../../support/crew.ts";
import { ask, stat } from "../../support/operator.ts";
import { addDeposit, scenario, World } from "../../support/scenario.ts";

const HIGHWAY = "W0N1";

const stored = (world: World) => held(world.bot.owned("storage")[0], "silicon");
const carried = (world: World) => held(crew(world, "prospector")[0], "silicon");
const deposit = (world: World) => world.objects({ type: "deposit" })[0];

/** Nothing tells the colony of the deposit. */
async function harvesting() {
  const world = await World.create();
  await stageColony(world, "W1N1", { level: 6, storage: 100_000 });
  addDeposit(world, HIGHWAY, { type: "silicon" });
  await ask(world, 'set("remotes.rooms", 0)');
  await world.until(() => carried(world) > 0, 2500);
  await world.close();
  return world.save();
}

const checkpoint = await harvesting();

scenario("a deposit is harvested, and near exhaustion it winds down and completes", { checkpoint }, async (world) => {
  await world.until(
    () => stored(world) > 0 && carried(world) > 0 && crew(world, "prospector", HIGHWAY).length > 0,
    600,
  );
  const taken = Number(deposit(world).harvested);
  world.patch(deposit(world), { harvested: 20_000 });
  await world.until(() => world.bot.rawMemory.includes('"phase":"windingDown"'), 100);
  assert.equal(stat(world, "deposits.completed"), 0);
  await world.until(() => stat(world, "deposits.completed") === 1, 300);
  assert.equal(stored(world), taken + Number(deposit(world).harvested) - 20_000);
  assert.match(await ask(world, "deposits()"), /was completed, with \d+ delivered/);
  await world.run(100);
  assert.equal(stat(world, "deposits.known"), 0);
});

scenario(
  "O5: when the deposit decays, its cargo is delivered, and it cannot be approved",
  { checkpoint },
  async (world) => {
    const id = `deposit:W1N1:${HIGHWAY}:${deposit(world)._id}`;
    assert.match(await ask(world, "operations()"), new RegExp(`${id} +active +false +silicon`));
    world.remove(deposit(world));
    await world.run();
    const cargo = carried(world);
    await world.until(() => stored(world) === cargo, 300);
    assert.match(await ask(world, `approve("${id}")`), /has decayed or is gone/);
  },
);

scenario("O5: with no lease to be had, the cargo is delivered", { checkpoint }, async (world) => {
  await ask(world, "override(0, 1000)");
  await world.until(() => stored(world) > 0, 500);
  assert.equal(stat(world, "launch.leases"), 0);
});
