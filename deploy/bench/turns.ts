// Empires in processes of their own, which take turns tick by tick, so that a shared machine's drift meets all alike.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { progress } from "../cli/progress.ts";
import type { TickCost } from "../engine/index.ts";
import type { Order, Reply } from "./empire-process.ts";
import { MEASURED_TICKS } from "./empire.ts";

export interface Played {
  count: number;
  first: number;
  child: ChildProcess;
  ended: AbortSignal;
  costs: TickCost[];
}

export function launch(count: number, first: number): Played {
  const [child, end] = [fork(join(import.meta.dirname, "empire-process.ts")), new AbortController()];
  child.on("exit", (code) => end.abort(new Error(`The empire of ${count} ended with code ${code}.`)));
  return { count, first, child, ended: end.signal, costs: [] };
}

export async function play({ child, ended, count }: Played, order: Order): Promise<TickCost> {
  child.send(order);
  const [{ cost, problems }] = (await once(child, "message", { signal: ended })) as [Reply];
  if (!cost || problems.length > 0) throw new Error(`The empire of ${count} failed: ${problems.join("; ")}`);
  return cost;
}

export async function takeTurns(label: string, empires: Played[]): Promise<void> {
  const bar = progress(`${label}: measuring`, MEASURED_TICKS);
  try {
    for (let tick = 1; tick <= MEASURED_TICKS; tick++) {
      for (const empire of empires) empire.costs.push(await play(empire, { ticks: 1 }));
      bar.update(tick);
    }
  } finally {
    bar.stop();
  }
}
