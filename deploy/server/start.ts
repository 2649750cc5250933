import { type Command, InvalidArgumentError, Option } from "commander";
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

/** A further bot: a known name or a folder, and perhaps the room that it starts in. */
export interface WantedBot {
  source: string;
  room?: string;
}

/** A commander parser for a repeated `BOT` or `BOT@ROOM`. The path of a scoped package has an @ too. */
export function addBot(text: string, earlier: WantedBot[] = []): WantedBot[] {
  const [, source, room] = /^(.*)@([^/]*)$/.exec(text) ?? [text, text];
  if (source.trim() === "")
    throw new InvalidArgumentError("Give a bot's name or folder, such as tooangel or tooangel@W8N3.");
  return [...earlier, room === undefined ? { source } : { source, room: roomName(room) }];
}
