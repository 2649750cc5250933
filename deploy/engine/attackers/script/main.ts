// The opponent's script. It runs in the engine like any player's.
import type { Orders } from "../orders.ts";
import { play } from "./loner.ts";
import { lead } from "./squad.ts";

export function loop(): void {
  const { orders = {}, squads = {} } = Memory as Orders;
  for (const creep of Object.values(Game.creeps)) if (orders[creep.name]) play(creep, orders[creep.name]);
  for (const [name, squad] of Object.entries(squads)) lead(name, squad);
}
