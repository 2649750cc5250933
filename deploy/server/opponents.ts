// The further bots of `qm server --bot`. Each is an NPC of the server, made by its own `bots.spawn`.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { peer, PEERS } from "../bench/rivals.ts";
import { builtBot } from "../build/index.ts";
import { type Modules, writeModules } from "../build/modules.ts";
import { asScripts } from "../build/npc.ts";
import { UserError } from "../cli/errors.ts";
import type { WorldMap } from "../engine/map.ts";
import { chooseStartRoom, chooseStartTile } from "../engine/start-room.ts";
import { roomCoordinates } from "../engine/terrain.ts";
import type { Tile, User } from "../engine/types.ts";
import { readFolder } from "../live/code.ts";
import { parseJson } from "../live/socket.ts";
import { OPPONENTS_FOLDER } from "./folder.ts";
import type { Mods } from "./mods.ts";
import type { WantedBot } from "./start.ts";

const OURS = "quartermaster";
/** In borders between colonies, so that each has remotes. */
const LEAST_DISTANCE = 3;
/** Folders whose name says nothing of the bot in them. */
const BUILD_FOLDERS = ["dist", "src", "build", "default"];

export interface Opponent {
  username: string;
  /** Its name among the server's bots. */
  ai: string;
  code: () => Promise<Modules>;
  /** Undefined for one that has lost all its rooms. */
  room: string | undefined;
  /** The tile of its first spawn, if it is still to be spawned. */
  at?: Tile;
}

interface Place {
  map: WorldMap;
  /** The room in which the player began. */
  home: string;
  folder: string;
  mods: Mods;
}

/** Finds each bot's code and room, and throws if it cannot. One that the world has already stays where it is. */
export function planOpponents(wanted: WantedBot[], place: Place): Opponent[] {
  const { map } = place;
  const owned = map.objects({ type: "controller" }).filter(({ user }) => user);
  const taken = owned.map(({ room }) => room);
  const named = wanted.flatMap(({ room }) => room ?? []);
  const counts = new Map<string, number>();
  return wanted.map(({ source, room: asked }) => {
    const { name, code } = findCode(source, place);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const username = `${name[0].toUpperCase()}${name.slice(1).replace(/bot$/, "")}Bot${count > 1 ? count : ""}`;
    const bot = { username, ai: `qm-${username}`, code };
    const [player] = map.database.collection<User>("users").find({ username });
    if (player)
      return {
        ...bot,
        room: keptRoom(
          username,
          owned.filter(({ user }) => user === player._id),
          asked,
        ),
      };
    if (asked) checkFree(map, asked, taken);
    const room = asked ?? chooseRoom(map, place.home, [...taken, ...named]);
    taken.push(room);
    return { ...bot, room, at: chooseStartTile(map, room) };
  });
}

function keptRoom(username: string, controllers: { room: string }[], asked: string | undefined): string | undefined {
  const rooms = controllers.map(({ room }) => room);
  if (asked === undefined || rooms.includes(asked)) return asked ?? rooms[0];
  console.error(`${username} is in this world already, so it is not spawned again in ${asked}.`);
  return rooms[0];
}

function checkFree(map: WorldMap, room: string, taken: string[]): void {
  map.checkClaimable(room);
  if (taken.includes(room)) throw new UserError(`${room} is taken. Give --bot another room, or leave the room out.`);
}

/** A good room near the player, so that the two meet. */
function chooseRoom(map: WorldMap, home: string, taken: string[]): string {
  const free = map.claimableRooms().filter((room) => !taken.includes(room) && !map.controller(room).reservation);
  if (free.length === 0) throw new UserError("No room is free for a further bot. Give fewer --bot, or a larger --map.");

  const apart = free.filter((room) => taken.every((colony) => borders(room, colony) >= LEAST_DISTANCE));
  const nearest = Math.min(...apart.map((room) => borders(room, home)));
  return chooseStartRoom(map, apart.length > 0 ? apart.filter((room) => borders(room, home) <= nearest + 1) : free);
}

function borders(room: string, other: string): number {
  const [from, to] = [roomCoordinates(room), roomCoordinates(other)];
  return Math.abs(from.x - to.x) + Math.abs(from.y - to.y);
}

function findCode(source: string, { folder, mods }: Place): Pick<Opponent, "code"> & { name: string } {
  const isListed = Object.hasOwn(mods.bots, source);
  const name = source.toLowerCase();
  if (!isListed && name === OURS) return { name, code: builtBot };
  if (!isListed && PEERS.includes(name)) return { name, code: async () => peer(name).modules };
  const path = isListed ? resolve(folder, mods.bots[source]) : resolve(source);
  const known = [OURS, ...PEERS, ...Object.keys(mods.bots)].join(", ");
  const modules = readFolder(scriptFolder(path), `Give --bot a folder that holds a bot's main.js, or one of: ${known}`);
  const title = isListed ? source : basename(BUILD_FOLDERS.includes(basename(path)) ? dirname(path) : path);
  return {
    name:
      title
        .toLowerCase()
        .replace(/^screeps-bot-|[^a-z\d]/g, "")
        .slice(0, 20) || "other",
    code: async () => modules,
  };
}

/** An npm package of a bot names its `main.js`, and its other modules lie beside that. */
function scriptFolder(path: string): string {
  const manifest = join(path, "package.json");
  const { main, screeps_bot: isBot } = Object(existsSync(manifest) && parseJson(readFileSync(manifest, "utf8")));
  return isBot && typeof main === "string" ? dirname(join(path, main)) : path;
}

/** Fetches or builds each bot. Returns a function that puts them where the server reads them, and names those folders. */
export async function loadOpponents(opponents: Opponent[]): Promise<(folder: string) => Record<string, string>> {
  const codes: Modules[] = [];
  for (const { code } of opponents) codes.push(asScripts(await code()));
  return (folder) => {
    const entries = opponents.map(({ ai, username }, index) => {
      const path = join(OPPONENTS_FOLDER, username);
      rmSync(join(folder, path), { recursive: true, force: true });
      writeModules(codes[index], join(folder, path));
      return [ai, path];
    });
    return Object.fromEntries(entries);
  };
}
