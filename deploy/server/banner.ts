import { localTarget, type LocalServer } from "../live/local.ts";
import { mapName, type WorldFile } from "./folder.ts";
import type { Opponent } from "./opponents.ts";

export interface Started {
  /** Whether the world is new, and which code runs. */
  history: string;
  /** The live page's address, or why there is none. */
  page: string;
  opponents: Opponent[];
  mods: string[];
}

export function banner(server: LocalServer, world: WorldFile, { history, page, opponents, mods }: Started): string {
  const { room, at, cpu, username } = world;
  const { url, source } = localTarget(server);
  return [
    `The server is ready at ${url} (--server local).`,
    `  Watch   ${page}`,
    `  World   ${server.folder}, on ${mapName(world)}`,
    `  Colony  ${room}, spawn at ${at.x},${at.y}, ${cpu} CPU. ${history}.`,
    ...opponents.map((opponent) => `  Bot     ${opponent.username} ${whereabouts(opponent)}.`),
    ...(mods.length > 0 ? [`  Mods    ${mods.join(", ")}`] : []),
    `  Login   ${username}, with the password in ${source}`,
    "  Update  qm upload --server local --activate --replace-live",
    "Ctrl-C stops it and keeps the world.",
  ].join("\n");
}

function whereabouts({ room, at }: Opponent): string {
  if (at) return `starts in ${room}, spawn at ${at.x},${at.y}`;
  return room ? `plays on in ${room}` : "has lost all its rooms";
}
