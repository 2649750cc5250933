// Drills R4 and R5: raw memory that is lost, damaged or foreign. `src/app/tick/tests/saving.rs` has the rest of R5.
import assert from "node:assert/strict";
import { nextStats, stat } from "../../support/operator.ts";
import { runningColony, watchWork } from "../../support/running.ts";
import { scenario, type World } from "../../support/scenario.ts";

const checkpoint = await runningColony();
const FOREIGN = { creeps: { Bob: { role: "miner" } }, rooms: { W7N3: { note: "grüße" } }, stats: { theirs: 1 } };

const aside = (world: World) => (world.bot.memory.qm_aside ?? {}) as Record<string, { text: string }>;

/** Every worker and hauler that was there gets orders again, and a lost one is replaced. */
async function assertAtWork(world: World): Promise<void> {
  const unused = new Set(
    world.bot
      .creeps()
      .filter(({ body = [] }) => body.some(({ type }) => type === "work" || type === "carry"))
      .map(({ _id }) => _id),
  );
  const work = watchWork(world);
  await world.until(() => unused.size === 0 && work.harvested > 200, {
    limit: 150,
    eachTick: () =>
      Object.values(world.bot.intents)
        .flatMap(Object.keys)
        .forEach((id) => unused.delete(id)),
  });
  world.remove(world.bot.creeps());
  const spawned = work.spawned;
  await world.until(() => work.spawned > spawned, { limit: 100, eachTick: () => world.fillEnergy() });
  await nextStats(world);
  assert.equal(stat(world, "faults.total"), 0);
}

const DAMAGE: Record<string, (raw: string) => string> = {
  "cut short": (raw) => raw.slice(0, raw.length / 2),
  "not JSON": () => "ᕕ(ᐛ)ᕗ packed by another bot",
  "a list": () => "[1,2]",
  null: () => "null",
};

for (const [name, damage] of Object.entries(DAMAGE)) {
  scenario(`R4: raw memory that is ${name} is set aside, and the creeps are adopted`, { checkpoint }, async (world) => {
    const damaged = (world.bot.rawMemory = damage(world.bot.rawMemory));
    await assertAtWork(world);
    assert.equal(aside(world).memory.text, damaged);
    assert.equal(world.bot.log.match(/set aside in Memory.qm_aside.memory/g)?.length, 1);
  });
}

scenario("R4: raw memory that is emptied under a running bot is a first start", { checkpoint }, async (world) => {
  await world.run(10);
  world.bot.rawMemory = "";
  await assertAtWork(world);
  assert.deepEqual(aside(world), {});
});

scenario("R4: another bot's keys are kept, and its creeps adopted", { checkpoint }, async (world) => {
  world.bot.rawMemory = JSON.stringify(FOREIGN);
  world.bot.creeps().forEach((creep, index) => world.patch(creep, { name: `Bob${index}` }));
  await assertAtWork(world);
  assert.deepEqual(
    [world.bot.stats.theirs, world.bot.memory.rooms, aside(world)],
    [FOREIGN.stats.theirs, FOREIGN.rooms, {}],
  );
});

scenario("R5: an unreadable section moves to Memory.qm_aside, and the others stay", { checkpoint }, async (world) => {
  const { qm_layout: layout } = world.bot.memory;
  world.bot.editMemory((memory) => (memory.qm_settings = { v: 1, data: "damaged" }));
  await assertAtWork(world);
  assert.deepEqual(Object.keys(aside(world)), ["settings"]);
  assert.equal(aside(world).settings.text, '{"v":1,"data":"damaged"}');
  assert.match(world.bot.log, /Memory.qm_settings is unreadable/);
  assert.deepEqual(world.bot.memory.qm_layout, layout);
});
