// A colony near a highway, and what its porters bring.

import { stageColony } from "./colony.ts";
import { C, type World } from "./scenario.ts";

/** Two rooms from the colony. */
export const HIGHWAY = "W0N2";

export async function stageRaider(world: World, stock: Record<string, number> = {}): Promise<void> {
  await stageColony(world, "W1N1", { level: 8, storage: 300_000 });
  world.patch(world.bot.owned("terminal"), { store: { energy: 20_000, ...stock } });
}

/** Counts from now on, by the engine's events, the power that porters put into the Storage. */
export function watchPower(world: World): { amount: number } {
  const [brought, storage] = [{ amount: 0 }, world.bot.owned("storage")[0]._id];
  world.onTick(() => {
    for (const { event, data } of world.events())
      if (event === C.EVENT_TRANSFER && data?.resourceType === "power" && data.targetId === storage)
        brought.amount += Number(data.amount);
  });
  return brought;
}
