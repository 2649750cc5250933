// A colony at work, for drills that break something in it.
import { stageColony } from "./colony.ts";
import { C, type Checkpoint, World } from "./scenario.ts";

const CREW = 6;

/** Stages RCL3, with a full tower, and plays until the bot has spawned a crew. Resume the result as often as needed. */
export async function runningColony(): Promise<Checkpoint> {
  const world = await World.create();
  await stageColony(world, "W7N3", { level: 3 });
  const isStaffed = () => world.bot.creeps().length >= CREW && world.bot.controlPoints > 0;
  await world.until(isStaffed, { limit: 600, eachTick: () => world.fillEnergy() });
  await world.close();
  return world.save();
}

/** Counts from now on the energy harvested and the creeps spawned in the home room. */
export function watchWork(world: World): { harvested: number; spawned: number } {
  const work = { harvested: 0, spawned: 0 };
  const known = new Set(world.bot.owned("creep").map(({ _id }) => _id));
  world.onTick(() => {
    for (const { event, data } of world.events()) if (event === C.EVENT_HARVEST) work.harvested += Number(data?.amount);
    for (const { _id } of world.bot.owned("creep")) if (!known.has(_id) && known.add(_id)) work.spawned++;
  });
  return work;
}
