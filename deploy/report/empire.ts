// The empire at the end of a run, as the bot knows it.
import type { World } from "../engine/index.ts";
import { roomCoordinates } from "../engine/terrain.ts";
import type { KnownRoom, WorkedSource } from "./data.ts";

const LIFECYCLES = ["candidate", "preparing", "active", "paused", "suspended", "winding down"];

interface Dossier {
  sources?: [id: string, tile: number][];
  assessment?: { advice: string };
}

interface RemoteStats {
  lifecycle: number;
  estimate: number;
  measured?: number;
}

export function knownRooms(world: World): KnownRoom[] {
  const intel = world.bot.memory.qm_intel as { data?: { dossiers?: Record<string, Dossier> } } | undefined;
  const dossiers = intel?.data?.dossiers ?? {};
  const colonies = Object.values(world.bot.stats.rooms ?? {}) as {
    remotes?: { sources?: Record<string, RemoteStats> };
  }[];
  const remotes = new Map(colonies.flatMap((colony) => Object.entries(colony.remotes?.sources ?? {})));
  const worked = (id: string): WorkedSource[] => {
    const remote = remotes.get(id);
    return remote
      ? [{ state: LIFECYCLES[remote.lifecycle] ?? "", estimate: remote.estimate, net: remote.measured }]
      : [];
  };
  return Object.entries(dossiers).map(([name, { sources = [], assessment }]) => ({
    name,
    ...roomCoordinates(name),
    advice: assessment?.advice ?? "unassessed",
    sources: sources.length,
    worked: sources.flatMap(([id]) => worked(id)),
  }));
}
