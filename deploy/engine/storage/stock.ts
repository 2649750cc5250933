import { readFileSync } from "node:fs";
import { join } from "node:path";
import { engineFolder } from "../../cli/provision.ts";
import type { Checkpoint } from "./database.ts";
import type { Doc, Fields } from "./documents.ts";

interface LokiFile {
  collections: { name: string; data: Doc[] }[];
}

/** The world that `screeps init` creates, without its four sample players. */
export function stockWorld(seed: number, idDigits: number): Checkpoint {
  const path = join(engineFolder(), "node_modules/@screeps/launcher/init_dist/db.json");
  const read = readLoki(path);

  const objects = read("rooms.objects").flatMap((object) => {
    const { type, room, x, y } = object;
    const _id = object._id.padStart(idDigits, "5");
    if (!object.user) return { ...object, _id };
    return type === "controller" ? { _id, type, room, x, y, level: 0 } : [];
  });
  return {
    collections: {
      users: read("users").filter((user) => !user.bot),
      rooms: read("rooms").map(({ active: _active, invaderGoal: _goal, ...room }) => room),
      "rooms.terrain": read("rooms.terrain").map(({ room, terrain }) => ({ _id: String(room), room, terrain })),
      "rooms.objects": objects,
    },
    env: { gameTime: 1, activeRooms: [] },
    random: { state: seed },
    ids: { issued: 0, digits: idDigits },
  };
}

/** Opens a server's `db.json`, and returns a function that gives the documents of a collection. */
export function readLoki(path: string): (collection: string) => Doc[] {
  const file: LokiFile = JSON.parse(readFileSync(path, "utf8"));
  return (name) => file.collections.find((found) => found.name === name)?.data.map(withoutLoki) ?? [];
}

function withoutLoki({ meta: _meta, $loki: _key, ...doc }: Fields): Doc {
  return doc as Doc;
}
