// Plays one empire in a process of its own, since a process holds one world. Each message asks for a number of ticks.
import { on } from "node:events";
import type { Modules } from "../build/modules.ts";
import { type TickCost, World } from "../engine/index.ts";
import { keepAtHome, stageEmpire } from "./empire.ts";
import { problemsOf } from "./run.ts";

export interface Order {
  /** Given in the first order alone. */
  empire?: { modules: Modules; map: string | undefined; count: number; first: number };
  ticks: number;
  /** A console line, which takes one more tick before them. */
  line?: string;
}

export interface Reply {
  /** Of the last tick. */
  cost: TickCost | undefined;
  problems: string[];
}

async function found({ modules, map, count, first }: NonNullable<Order["empire"]>): Promise<World> {
  const world = await World.create({ code: modules, map, cpu: 100, gcl: count });
  await stageEmpire(world, count, first);
  await keepAtHome(world);
  return world;
}

let world: World | undefined;
for await (const [order] of on(process, "message", { close: ["disconnect"] }) as AsyncIterable<[Order]>) {
  world ??= order.empire && (await found(order.empire));
  if (!world) throw new Error("The first order must name an empire.");
  if (order.line) await world.bot.console(order.line);
  await world.run(order.ticks);
  process.send?.({ cost: world.bot.costs.at(-1), problems: problemsOf(world) } satisfies Reply);
}
