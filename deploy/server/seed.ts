import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Modules } from "../build/modules.ts";
import { isOpen } from "../engine/map.ts";
import { requireFromEngine } from "../engine/official/constants.ts";
import { BOT_ID, type Stage } from "../engine/stage.ts";
import type { Checkpoint } from "../engine/storage/database.ts";
import type { Fields } from "../engine/storage/documents.ts";

export const FULL_BUCKET = 10_000;

export interface Account {
  username: string;
  password: string;
  cpu: number;
  code: Modules;
  memory: object;
}

/** The text of a private server's `db.json` that holds the staged objects and one player. */
export async function seedDatabase(stage: Stage, { username, password, cpu, code, memory }: Account): Promise<string> {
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
    "rooms.terrain": collections["rooms.terrain"],
    users: [...collections.users, player],
    "users.code": [{ _id: BOT_ID, user: BOT_ID, ...branch }],
  };

  const database = new Loki();
  database.loadJSON(readFileSync(requireFromEngine.resolve("@screeps/launcher/init_dist/db.json"), "utf8"));
  for (const [name, documents] of Object.entries(replaced)) {
    database.removeCollection(name);
    database.addCollection(name).insert(structuredClone(documents));
  }
  database.getCollection("env").get(1).data = {
    ...environment(collections),
    [`memory:${BOT_ID}`]: JSON.stringify(memory),
  };
  return database.serialize();
}

/** The server's key-value store. Scripts and the path finder learn the map from it, not from the collections. */
function environment({ rooms, "rooms.terrain": terrain }: Checkpoint["collections"]): Fields {
  const open = rooms.filter(isOpen).map(({ _id }) => _id);
  return {
    gameTime: "1",
    mainLoopPaused: "0",
    accessibleRooms: JSON.stringify(open),
    terrainData: deflateSync(JSON.stringify(terrain)).toString("base64"),
  };
}
