import type { World } from "../../engine/index.ts";
import type { Case } from "../case.ts";
import { watchCpu } from "../cpu.ts";
import { countCrossings, WATCH_WASM_MEMORY, watchMemory } from "../footprint.ts";

const CREEPS = 10;
const CODE_BUDGET = 0.6;
const MOST_GROWING_TICKS = 1500;
const WARM_TICKS = 500;
const MEASURED_TICKS = 1000;

/** No creep ages, and the one after the tenth never leaves its spawn. The bot chooses all roles and work itself. */
function holdPopulation(world: World): void {
  const creeps = world.bot.creeps();
  for (const creep of creeps) if (creep.ageTime) world.patch(creep, { ageTime: Number(creep.ageTime) + 1 });
  if (creeps.length < CREEPS) return;
  for (const spawn of world.bot.owned("spawn")) {
    const spawning = spawn.spawning as { spawnTime: number } | null;
    if (spawning) world.patch(spawn, { spawning: { ...spawning, spawnTime: spawning.spawnTime + 1 } });
  }
}

export default {
  about: "a young colony, held at ten creeps and warm",
  async run(bench) {
    const world = await bench.world({ prelude: WATCH_WASM_MEMORY });
    world.found(bench.setup.room, { at: bench.setup.at });
    world.onTick(() => holdPopulation(world));
    const isGrown = () => world.bot.creeps().length >= CREEPS;
    await bench.play(world, "growing", MOST_GROWING_TICKS, isGrown);
    await bench.play(world, "warming up", WARM_TICKS);

    // A smaller colony would meet the budget too easily to be held against it.
    const budget = isGrown() ? CODE_BUDGET : undefined;
    const [cpu, memory] = [watchCpu(world), watchMemory(world)];
    await bench.play(world, "measuring", MEASURED_TICKS);
    return [...cpu.stop(budget), ...memory.stop(), ...(await countCrossings(bench, world))];
  },
} satisfies Case;
