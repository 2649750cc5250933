// A colony beside a keeper room.

import { stageColony } from "./colony.ts";
import { ask } from "./operator.ts";

import type { World } from "./scenario.ts";

export const KEEPER_ROOM = "W6N4";

/** The keeper room is its only remote, so that the ledger's remote income is that room's. */
export async function stageKeeperColony(world: World): Promise<void> {
  await stageColony(world, "W7N4", { level: 7, storage: 80_000 });
  await ask(world, 'set("authority.remotes", "manual")');
  await approve(world, KEEPER_ROOM, 500);
}

/** Waits until a scout has seen the room. */
export async function approve(world: World, room: string, limit: number): Promise<void> {
  const isTaken = async () =>
    !(await ask(world, `approve("remote-energy:${world.home}:${room}")`)).startsWith("Refused");
  await world.until(async () => world.time % 20 === 0 && (await isTaken()), limit);
}

/** The price of each creep that has been in the room, and those of them that did not live out their lives there. */
export function watchWorkers(world: World, room: string): { prices: Map<string, number>; lost: string[] } {
  const seen = { prices: new Map<string, number>(), lost: [] as string[] };
  const costs: Record<string, number> = { work: 100, attack: 80, ranged_attack: 150, heal: 250, claim: 600, tough: 10 };
  let before = world.bot.creeps(room);
  world.onTick(() => {
    const alive = new Set(world.bot.creeps().map(({ name }) => name));
    const dead = before.filter(({ name, ageTime }) => !alive.has(name) && Number(ageTime) > world.time + 1);
    seen.lost.push(...dead.map(({ name }) => String(name)));
    before = world.bot.creeps(room);
    for (const { name, body } of before) {
      const price = (body as { type: string }[]).reduce((sum, { type }) => sum + (costs[type] ?? 50), 0);
      seen.prices.set(String(name), price);
    }
  });
  return seen;
}
