import { readFileSync } from "node:fs";
import type { Modules } from "../build/modules.ts";
import { requireFromEngine } from "../engine/official/constants.ts";
import { BOT_ID, Stage } from "../engine/stage.ts";
import { Database } from "../engine/storage/database.ts";
import { stockWorld } from "../engine/storage/stock.ts";
import type { Tile } from "../engine/types.ts";
import type { Start } from "./start.ts";

const ID_DIGITS = 15;
const FULL_BUCKET = 10_000;

export interface Account {
  username: string;
  password: string;
  cpu: number;
  code: Modules;
}

/** The stock map with a first spawn. Throws if the game would refuse the room or the tile. */
export function placeSpawn({ room, at }: Start): { stage: Stage; at: Tile } {
  const stage = new Stage(new Database(stockWorld(1, ID_DIGITS)));
  const { x, y } = stage.found(room, { at });
  return { stage, at: { x, y } };
}

/** The text of a private server's `db.json` that holds the staged objects and one player. */
export async function seedDatabase(stage: Stage, { username, password, cpu, code }: Account): Promise<string> {
  const Loki = requireFromEngine("lokijs");
  const Auth = requireFromEngine("screepsmod-auth/lib/auth");
  const { pass, salt } = await new Auth().encrypt_password(password);
  const player = {
    _id: BOT_ID,
    username,
    usernameLower: username.toLowerCase(),
    password: pass,
    salt,
    cpu,
    cpuAvailable: FULL_BUCKET,
    gcl: 0,
    money: 0,
    active: 10_000,
    // Without this mark the auth mod takes the account for new, and resets its CPU limit.
    authTouched: true,
  };
  const branch = { branch: "default", activeWorld: true, activeSim: true, modules: code, timestamp: Date.now() };
  const { collections } = stage.database.checkpoint();
  const replaced = {
    rooms: collections.rooms.map((room) => ({ ...room, active: room._id === stage.home })),
    "rooms.objects": collections["rooms.objects"],
    users: [...collections.users, player],
    "users.code": [{ _id: BOT_ID, user: BOT_ID, ...branch }],
  };

  const database = new Loki();
  database.loadJSON(readFileSync(requireFromEngine.resolve("@screeps/launcher/init_dist/db.json"), "utf8"));
  for (const [name, documents] of Object.entries(replaced)) {
    database.removeCollection(name);
    database.addCollection(name).insert(structuredClone(documents));
  }
  return database.serialize();
}
