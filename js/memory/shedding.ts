/** What gives way when Memory is at its size limit. All that is ours and can go, goes before anything of the player's. */
import { isTree } from "./stats.ts";

export const PREFIX = "qm_";
export const ASIDE = "qm_aside";
export const STATS = "stats";
const INTEL = "qm_intel";

/** Dossiers make this much more room than is needed, so that not every tick has to shed some. */
const HEADROOM = 5000;

/** One way of making room. */
export interface Cut {
  key: string;
  /** What is left of the key's text, given how much must go; undefined if nothing. */
  rest(text: string, excess: number): string | undefined;
  /** For the console. */
  what: string;
}

function withoutStalestDossiers(text: string, excess: number): string | undefined {
  const section = JSON.parse(text) as { data?: { dossiers?: Record<string, { seen?: number } | null> } } | null;
  const dossiers = section?.data?.dossiers;
  if (!isTree(dossiers)) return text;
  let left = excess + HEADROOM;
  for (const [room, dossier] of Object.entries(dossiers).sort(([, a], [, b]) => (a?.seen ?? 0) - (b?.seen ?? 0))) {
    if (left <= 0) break;
    left -= JSON.stringify({ [room]: dossier }).length - 1;
    delete dossiers[room];
  }
  return JSON.stringify(section);
}

/** Unreadable settings are still the operator's word. */
function onlySettings(text: string): string | undefined {
  const settings = (JSON.parse(text) as { settings?: unknown } | null)?.settings;
  return settings === undefined ? undefined : JSON.stringify({ settings });
}

/** In the order in which they are made. `playersStats` gives the part of `Memory.stats` that is not ours. */
export function cuts(
  texts: ReadonlyMap<string, string>,
  expendable: ReadonlySet<string>,
  playersStats: () => string | undefined,
): Cut[] {
  const size = (key: string): number => texts.get(key)?.length ?? 0;
  const whole = (keys: Iterable<string>): Cut[] =>
    [...keys].sort((a, b) => size(b) - size(a)).map((key) => ({ key, rest: () => undefined, what: `Memory.${key}` }));
  return [
    { key: INTEL, rest: withoutStalestDossiers, what: "the stalest dossiers" },
    { key: STATS, rest: playersStats, what: `the bot's keys in Memory.${STATS}` },
    ...whole(expendable),
    { key: ASIDE, rest: onlySettings, what: `Memory.${ASIDE}` },
    ...whole([...texts.keys()].filter((key) => !key.startsWith(PREFIX))),
  ];
}
