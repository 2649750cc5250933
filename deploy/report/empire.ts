// The empire at the end of a run, as the bot knows it.
import { counted } from "../cli/words.ts";
import type { World } from "../engine/index.ts";
import type { KnownRoom } from "./data.ts";

interface Dossier {
  sources?: [id: string, tile: number][];
  holder?: Holder;
  towers?: number;
  keepers?: boolean;
  core?: boolean;
  hostiles?: { creeps: number; invaders: boolean; until: number };
}

/** Another player's hold on a room. Level 0 is a reservation. */
export interface Holder {
  name: string;
  level: number;
}

interface ColonyStats {
  controllerLevel?: number;
  remotes?: { sources?: Record<string, { estimate: number; measured?: number }> };
}

export function holderNote({ name, level }: Holder): string {
  return level > 0 ? `${name}, RCL ${level}` : `reserved by ${name}`;
}

/** What a remote source brings, less what its creeps cost. */
export function yieldNote(estimate: number, measured: number | undefined): string {
  return measured === undefined
    ? `${estimate.toFixed(1)} expected`
    : `${measured.toFixed(1)} of ${estimate.toFixed(1)}`;
}

export function threatNote(what: string, count: number): string {
  return { keepers: "source keepers", core: "invader core" }[what] ?? counted(count, what);
}

export function kindOf(isColony: boolean, isMined: boolean, holder: Holder | undefined): KnownRoom["kind"] {
  return isColony ? "colony" : isMined ? "remote" : holder ? "foreign" : "known";
}

export function knownRooms(world: World): KnownRoom[] {
  const intel = world.bot.memory.qm_intel as { data?: { dossiers?: Record<string, Dossier> } } | undefined;
  const colonies = (world.bot.stats.rooms ?? {}) as Record<string, ColonyStats>;
  return Object.entries(intel?.data?.dossiers ?? {}).map(([name, dossier]) => {
    const { sources = [], holder } = dossier;
    const mined = Object.entries(colonies).flatMap(([home, { remotes }]) =>
      sources.flatMap(([id]) => (remotes?.sources?.[id] ? { home, ...remotes.sources[id] } : [])),
    );
    const level = colonies[name]?.controllerLevel;
    return {
      name,
      kind: kindOf(level !== undefined, mined.length > 0, holder),
      sources: sources.length,
      notes: [
        ...(level === undefined ? [] : [`RCL ${level}`]),
        ...(holder ? [holderNote(holder)] : []),
        ...mined.map(({ estimate, measured }) => yieldNote(estimate, measured)),
      ],
      threats: threatsOf(dossier, world.time),
      homes: [...new Set(mined.map(({ home }) => home))],
    };
  });
}

function threatsOf({ hostiles, towers, keepers, core }: Dossier, now: number): string[] {
  const creeps = hostiles && hostiles.until > now ? hostiles.creeps : 0;
  const counts = { [hostiles?.invaders ? "invader" : "armed creep"]: creeps, tower: towers, keepers, core };
  return Object.entries(counts).flatMap(([what, count]) => (count ? threatNote(what, Number(count)) : []));
}
