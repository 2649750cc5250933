// A highway deposit from its discovery to its end, and drill O5.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew, held } from "../../support/crew.ts";
import { addHistory, addOrder, credits, whyIndustry } from "../../support/industry.ts";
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
  await ask(world, "takeOver()");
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
  await world.run(150);
  assert.equal(crew(world, "prospector", HIGHWAY).length, 1, "the living harvester works on");
  assert.match(await ask(world, "operations()"), /deposit:\S+ +windingDown/);
  assert.equal(stat(world, "deposits.completed"), 0);
  world.patch(crew(world, "prospector"), { ageTime: world.time + 130 });
  world.bot.globalReset();
  await world.until(() => stat(world, "deposits.completed") === 1, 300);
  assert.equal(stored(world), taken + Number(deposit(world).harvested) - 20_000);
  assert.match(await ask(world, "deposits()"), /was completed, with \d+ delivered/);
  await world.run(100);
  assert.equal(stat(world, "deposits.known"), 0);
  assert.match(
    await ask(world, `approve("deposit:W1N1:${HIGHWAY}:${deposit(world)._id}")`),
    /has ended, and it is left alone/,
  );
});

scenario(
  "O5: when the deposit decays, its cargo is delivered, and it cannot be approved",
  { checkpoint },
  async (world) => {
    const id = `deposit:W1N1:${HIGHWAY}:${deposit(world)._id}`;
    assert.match(await ask(world, "operations()"), new RegExp(`${id} +active +false +silicon`));
    assert.match(await ask(world, `approve("${id}0")`), /nothing that waits for approval has the id/);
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

scenario(
  "what prospectors bring is sold at a fair price, and what was there before is not",
  { checkpoint },
  async (world) => {
    addHistory(world, { silicon: 500, energy: 27 });
    const bid = addOrder(world, "buy", "silicon", 5);
    await world.until(() => stored(world) > 0, 500);
    const brought = stored(world);
    world.remove([deposit(world), ...crew(world, "prospector")]);
    world.patch(world.bot.owned("terminal"), { store: { energy: 5000, silicon: 3000 } });
    await whyIndustry(world, /best bid for silicon brings .* under 70%/);
    bid.reprice(500);
    await world.until(() => credits(world) > 0, 200);
    await world.run(120);
    assert.equal(credits(world), brought * 500);
  },
);

/** What is said of the deposit once prices are read. It gets no budget for another harvester by then. */
async function verdict(world: World): Promise<string> {
  await world.run(110);
  assert.match(await ask(world, "operations()"), /deposit:\S+ +windingDown/);
  return ask(world, `why("deposit")`);
}

scenario("a deposit is not valued at a bid that the bot would not get", { checkpoint }, async (world) => {
  addHistory(world, { silicon: 500, energy: 27 });
  addOrder(world, "buy", "energy", 27);
  addOrder(world, "buy", "silicon", 9000, 1);
  assert.match(await verdict(world), /a unit would sell for 0.0 energy/);
});

scenario("no prospector is sent for more of what the colony has plenty of", { checkpoint }, async (world) => {
  world.patch(world.bot.owned("terminal"), { store: { silicon: 10_000 } });
  assert.match(await verdict(world), /holds \d+ of its resource, and gathers up to 10000/);
});

scenario("a cancelled deposit brings its cargo home and is left alone", { checkpoint }, async (world) => {
  const [, id] = /(deposit:\S+) +active .* prospector-/.exec(await ask(world, "missions()"))!;
  assert.match(await ask(world, `cancel("${id}")`), /is cancelled/);
  const taken = Number(deposit(world).harvested);
  await world.until(() => stat(world, "deposits.known") === 0, 300);
  assert.deepEqual([stored(world), Number(deposit(world).harvested)], [taken, taken]);
  assert.match(await ask(world, `approve("${id}")`), /has ended, and it is left alone/);
  assert.doesNotMatch(await ask(world, "deposits()"), /of what was appraised/);
});
