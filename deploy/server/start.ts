import { type Command, Option } from "commander";
import { integer, roomName, tile } from "../cli/options.ts";
import type { Tile } from "../engine/types.ts";

export const DEFAULT_ROOM = "W7N3";
export const DEFAULT_TILE: Tile = { x: 33, y: 11 };
export const DEFAULT_CPU = 20;

/** Where and with how much CPU a new player starts. */
export interface Start {
  /** A map file, whose rooms replace the stock world. */
  map?: string | undefined;
  room: string;
  /** Without it, a good tile is chosen. */
  at?: Tile | undefined;
  cpu: number;
}

export function mapOption(): Option {
  return new Option("--map <file>", "a map in the community's JSON format, in place of the stock map");
}

/** Adds the options of a `Start`. They have no commander defaults, so that a command can tell what was asked for. */
export function withStartOptions(command: Command): Command {
  const usual = `${DEFAULT_TILE.x},${DEFAULT_TILE.y} in ${DEFAULT_ROOM}`;
  return command
    .addOption(mapOption())
    .option("--room <name>", `the room of the first spawn (default: ${DEFAULT_ROOM}, or a good one of --map)`, roomName)
    .option("--at <x,y>", `its tile (default: ${usual}, elsewhere an open tile near the sources)`, tile)
    .option("--cpu <limit>", `the account's CPU limit (default: ${DEFAULT_CPU})`, integer(1, 500));
}
