// Each case is checked against the engine's own state, and then ended by its remedy.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { C, scenario, type World } from "../../support/scenario.ts";

const why = (world: World) => ask(world, 'why("spawn", "W7N3")');
const named = (world: World, role: string) =>
  world.bot.owned("creep").filter(({ name }) => String(name).startsWith(role));

async function whyOnce(world: World, pattern: RegExp, limit: number): Promise<RegExpExecArray> {
  for (let reply = await why(world); ; reply = await why(world)) {
    const found = pattern.exec(reply);
    if (found) return found;
    assert.ok(limit-- > 0, `${pattern} never came; the last reply was:\n${reply}`);
  }
}

scenario("a spawn with too little for any body, and then a busy one", async (world) => {
  const spawn = world.found("W7N3");
  world.patch(spawn, { store: { energy: 20 } });
  await world.run(5);
  const held = (world.get(spawn)!.store as { energy: number }).energy;
  assert.match(await why(world), new RegExp(`harvester .* smallest useful body costs 150 and .* hold ${held}\\.`));

  world.fillEnergy();
  const [, ticks] = await whyOnce(world, /every spawn is busy, the first for (\d+) more ticks/, 5);
  const { spawnTime } = world.get(spawn)!.spawning as { spawnTime: number };
  assert.equal(Number(ticks), spawnTime - (world.time - 1));
});

scenario("a body that waits for energy is the one that is spawned", async (world) => {
  const { spawn } = await stageColony(world, "W7N3", { level: 4, filled: false });
  world.addCreep("carry, move", world.freeTiles(spawn)[9], { name: "hauler-W7N3-1" });
  const [, role, cost] = await whyOnce(world, /(\w+) .*is next, but .* costs (\d+) and spawns .* hold \d+; it has/, 40);
  const before = named(world, role).length;
  world.fillEnergy();
  await world.run();
  const body = named(world, role)[before].body as { type: string }[];
  assert.equal(
    body.reduce((sum, { type }) => sum + C.BODYPART_COST[type], 0),
    Number(cost),
  );
});
