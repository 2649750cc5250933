// The bot as its operator meets it: through the console and `Memory.stats`.
import type { Channel } from "../../deploy/snapshot/download.ts";
import type { World } from "./scenario.ts";

export const POSTURES = ["open", "recovery", "emergency"];
export const TIERS = ["abundant", "healthy", "constrained", "critical"];

/** Types `debug.<call>` into the console, which takes a tick. */
export function ask(world: World, call: string): Promise<string> {
  return world.bot.console(`debug.${call}`);
}

/** The value at a dotted path of `Memory.stats`. */
export function statAt(world: World, path: string): unknown {
  return path.split(".").reduce<unknown>((at, key) => (at as Record<string, unknown>)?.[key], world.bot.stats);
}

/** The number at a dotted path of `Memory.stats`. It throws when there is none. */
export function stat(world: World, path: string): number {
  const value = statAt(world, path);
  if (typeof value !== "number") throw new Error(`Memory.stats.${path} is ${JSON.stringify(value)}`);
  return value;
}

/** Runs until the bot has written its stats anew. */
export async function nextStats(world: World): Promise<void> {
  await world.run();
  await world.until(() => world.bot.stats.time === world.time - 1, 10);
}

/** Keeps the bucket at a level, whatever the bot spends. Returns a function that lets it go. */
export function holdBucket(world: World, level: () => number): () => void {
  world.bot.bucket = level();
  return world.onTick(() => (world.bot.bucket = level()));
}

/** The console and the segments, as `qm snapshot` uses them. */
export function channelTo(world: World): Channel {
  return {
    async ask(line) {
      const text = await world.bot.console(line);
      return { ok: !text.startsWith("Refused"), text };
    },
    segment: async (number) => world.bot.segments[number] ?? "",
  };
}
