// Which top-level keys of Memory the old code cannot use as the newer code left them.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Mapping } from "../live/credentials-file.ts";
import { parseJson } from "../live/socket.ts";

const PREFIX = "qm_";
export const ASIDE = "qm_aside";
/** The name under which the bot sets aside raw memory that is not JSON. */
const ALL_OF_MEMORY = "memory";

/** How Memory stood before the old code ran on it again. */
export const baselineShape = z.object({
  /** What was already set aside, and so is no damage to mend. */
  aside: z.record(z.string(), z.unknown()),
  /** Saved keys that were gone. The old code fills such a gap with defaults, after which it cannot be seen. */
  gone: z.array(z.string()),
});

export type Baseline = z.infer<typeof baselineShape>;

function isSection(key: string): boolean {
  return key.startsWith(PREFIX) && key !== ASIDE;
}

export function asideOf(memory: Mapping | undefined): Mapping {
  return Object(memory?.[ASIDE]);
}

/** The names of what has been set aside since the baseline. */
export function newlyAside(now: Mapping, { aside }: Baseline): string[] {
  const entries = Object.entries(asideOf(now));
  return entries.filter(([name, entry]) => !isDeepStrictEqual(entry, aside[name])).map(([name]) => name);
}

/** The section that a line of the bot's log calls too new to be read. */
export function tooNewIn(logLine: string): string | undefined {
  return /^\[warn\] Memory\.(qm_\w+) is from a newer build/.exec(logLine)?.[1];
}

/** The sections whose version has risen, which is the best guess at what is too new when the log was not heard. */
export function risen(saved: Mapping, now: Mapping): string[] {
  return Object.keys(saved).filter((key) => isSection(key) && Object(now[key]).v > Object(saved[key]).v);
}

/** Each key to restore, with the last that is known of it under the newer code. */
export function damaged(saved: Mapping, now: Mapping, baseline: Baseline, tooNew: string[]): Map<string, unknown> {
  const aside = newlyAside(now, baseline);
  const gone = aside.includes(ALL_OF_MEMORY) ? Object.keys(saved) : baseline.gone;
  const keys = new Map<string, unknown>(gone.map((key) => [key, undefined]));
  for (const name of aside) {
    if (name !== ALL_OF_MEMORY) keys.set(PREFIX + name, parseJson(Object(asideOf(now)[name]).text));
  }
  for (const key of tooNew) keys.set(key, now[key]);
  // What faults have paused is paused for the code that had them, and would cripple the old code for hours.
  const faults = (memory: Mapping): unknown => Object(Object(memory.qm_faults).data).total ?? 0;
  if (faults(now) !== faults(saved)) keys.set("qm_faults", now.qm_faults);
  return keys;
}
