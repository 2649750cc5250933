import type { Connection } from "./connection.ts";
import { isMapping } from "./credentials-file.ts";
import { readMemory } from "./memory.ts";

/** The figures of `Memory.stats` by their dotted keys. */
export type Stats = Map<string, number>;

/** The bot writes its stats every 10 ticks, so at this age it has stopped. */
export const SILENT_AFTER_TICKS = 50;

/** Empty if Memory has no stats. */
export async function readStats(connection: Connection): Promise<Stats> {
  return statsOf(await readMemory(connection, "stats"));
}

export function statsOf(tree: unknown): Stats {
  return new Map(figures(tree));
}

/** Other tools and earlier bots write there too, so whatever breaks the contract is passed over. */
function* figures(value: unknown, path: string[] = []): Generator<[string, number]> {
  if (typeof value === "number") yield [path.join("."), value];
  if (!isMapping(value)) return;
  for (const [key, part] of Object.entries(value)) if (/^[\w-]+$/.test(key)) yield* figures(part, [...path, key]);
}

export function coloniesOf(stats: Stats): string[] {
  return [...stats.keys()].flatMap((key) => /^rooms\.([^.]+)\.controllerLevel$/.exec(key)?.[1] ?? []);
}
