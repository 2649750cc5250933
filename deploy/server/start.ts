import type { Command } from "commander";
import { integer, roomName, tile } from "../cli/options.ts";
import type { Tile } from "../engine/types.ts";

const DEFAULT_ROOM = "W7N3";
const DEFAULT_TILE: Tile = { x: 33, y: 11 };
const DEFAULT_CPU = 20;

/** Where and with how much CPU a new player starts. */
export interface Start {
  room: string;
  /** Without it, a good tile is chosen. */
  at?: Tile | undefined;
  cpu: number;
}

/** Adds the options of a `Start`. They have no commander defaults, so that a command can tell what was asked for. */
export function withStartOptions(command: Command): Command {
  const usual = `${DEFAULT_TILE.x},${DEFAULT_TILE.y} in ${DEFAULT_ROOM}`;
  return command
    .option("--room <name>", `the room of the first spawn (default: ${DEFAULT_ROOM})`, roomName)
    .option("--at <x,y>", `its tile (default: ${usual}, elsewhere an open tile near the sources)`, tile)
    .option("--cpu <limit>", `the account's CPU limit (default: ${DEFAULT_CPU})`, integer(1, 500));
}

export function completeStart({ room = DEFAULT_ROOM, at, cpu = DEFAULT_CPU }: Partial<Start>): Start {
  return { room, at: at ?? (room === DEFAULT_ROOM ? DEFAULT_TILE : undefined), cpu };
}
