// A colony that works remote sources.
import { stageColony } from "./colony.ts";
import { crew } from "./crew.ts";
import { ask, statAt } from "./operator.ts";
import { type Checkpoint, World } from "./scenario.ts";

export const LIFECYCLES = ["candidate", "preparing", "active", "paused", "suspended", "windingDown"];

export interface Remote {
  id: string;
  room: string;
  lifecycle: string;
  estimate: number;
  measured?: number;
  collected: number;
}

/** The remote sources in `Memory.stats`. */
export function remotes(world: World): Remote[] {
  const sources = (statAt(world, `rooms.${world.home}.remotes.sources`) ?? {}) as Record<string, Remote>;
  return Object.entries(sources).map(([id, source]) => ({
    ...source,
    id,
    room: world.objects({ _id: id })[0]?.room,
    lifecycle: LIFECYCLES[Number(source.lifecycle)],
  }));
}

/** Plays a staged RCL3 colony, with free spawning, until loads come in from its one remote room. */
export async function remoteColony(): Promise<{ checkpoint: Checkpoint; room: string }> {
  const world = await World.create();
  await stageColony(world, "W7N3", { level: 3 });
  await ask(world, 'set("remotes.rooms", 1)');
  await ask(world, 'set("remotes.range", 1)');
  const isWorked = () => {
    const sources = remotes(world);
    const isActive = sources.length > 0 && sources.every(({ lifecycle }) => lifecycle === "active");
    return isActive && crew(world, "reserver", sources[0].room).length > 0;
  };
  await world.until(isWorked, { limit: 1200, eachTick: () => world.fillEnergy() });
  await world.close();
  return { checkpoint: world.save(), room: remotes(world)[0].room };
}
