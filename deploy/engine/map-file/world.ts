import { Database } from "../storage/database.ts";
import { stockWorld } from "../storage/stock.ts";
import { neighboursOf, SIZE } from "../terrain.ts";
import { freshObject } from "./objects.ts";
import type { MapRoom } from "./schema.ts";

const ROCK = "1".repeat(SIZE * SIZE);

/** A world with no players yet: the rooms of a map, or without one the stock world. */
export function newWorld(map: MapRoom[] | undefined, seed: number = 1, idDigits: number = 15): Database {
  const stock = stockWorld(seed, idDigits);
  if (!map) return new Database(stock);
  // The stock users are the game's own, such as the invaders and the keepers.
  const database = new Database({ ...stock, collections: { users: stock.collections.users } });
  const open = map.filter(({ status }) => status === "normal");
  const names = new Set(open.map(({ room }) => room));
  for (const room of open) addOpenRoom(database, room, (name) => names.has(name));
  // The path finder throws at an exit into a room that it does not know, so every open room gets four neighbours.
  const others = new Set([...map.map(({ room }) => room), ...[...names].flatMap(neighboursOf)]);
  for (const room of others) if (!names.has(room)) addClosedRoom(database, room);
  return database;
}

function addOpenRoom(database: Database, listed: MapRoom, isOpen: (room: string) => boolean): void {
  const { room, terrain, objects, ...record } = listed;
  const sourceKeepers = objects.some(({ type }) => type === "keeperLair");
  database.collection("rooms").insert({ _id: room, ...record, sourceKeepers });
  database.collection("rooms.terrain").insert({ _id: room, room, terrain });
  for (const object of objects) {
    const fresh = freshObject(object, listed, isOpen);
    if (fresh) database.objects.insert(fresh);
  }
}

/** A server shows a closed room as solid rock, whatever lies there. */
function addClosedRoom(database: Database, room: string): void {
  database.collection("rooms").insert({ _id: room, status: "out of borders" });
  database.collection("rooms.terrain").insert({ _id: room, room, terrain: ROCK });
}
