import { UserError } from "../cli/errors.ts";
import { C } from "./official/constants.ts";
import type { Database } from "./storage/database.ts";
import { copy, type Fields } from "./storage/documents.ts";
import { ALL_TILES, encodeTerrain, type Ground, groundAt, indexOf, isEdge } from "./terrain.ts";
import { range, roomCoordinates, SIZE, stepsFrom, type TerrainSource } from "./terrain.ts";
import type { Place, RoomEvent, RoomObject, Tile } from "./types.ts";

export const NOTHING_TO_CLAIM = "No open room of the map has a controller. Give --map one with a room to claim.";
const ROOMS_SUGGESTED = 3;

export interface RoomOptions {
  /** The default is a plain inside a wall, with no exits until `connect` digs them. */
  terrain?: TerrainSource;
  controller?: Tile;
  sources?: Tile[];
  mineral?: Tile & { type?: string };
}

/** Whether creeps may enter a room, by its record. */
export function isOpen({ status, openTime }: Fields): boolean {
  return status === "normal" && Number(openTime ?? 0) <= Date.now();
}

/** The rooms of a world and what lies in them. What it returns are copies, taken at the time of the call. */
export class WorldMap {
  readonly database: Database;
  /** Set when terrain or rooms change, which the engine learns only by starting anew. */
  protected mapChanged = true;

  constructor(database: Database) {
    this.database = database;
  }

  /** The `Game.time` of the next tick. It starts at 1. */
  get time(): number {
    return this.database.time;
  }

  /** The room in which the first colony was founded, and the default wherever a room may be left out. */
  get home(): string {
    const home = this.database.env.home;
    if (typeof home !== "string") throw new Error("The world has no home room yet. Found a colony, or name the room.");
    return home;
  }

  get rooms(): string[] {
    return this.database
      .collection("rooms")
      .find()
      .map(({ _id }) => _id);
  }

  /** The objects that match a query, such as `{ type: "creep", room: "W7N3" }` or `{ hits: { $lt: 100 } }`. */
  objects(query: Fields = {}): RoomObject[] {
    return copy(this.database.objects.find(query));
  }

  /** The present state of an object, or undefined when it is gone. */
  get(object: RoomObject | string): RoomObject | undefined {
    return copy(this.database.objects.get(typeof object === "string" ? object : object._id));
  }

  controller(room: string = this.home): RoomObject {
    const [controller] = this.objects({ room: this.checkRoom(room), type: "controller" });
    if (controller) return controller;
    throw this.#refusal(room, `${room} ${this.#isOpen(room) ? "has no controller" : "is closed"}.`);
  }

  /** The open rooms that have a controller. */
  claimableRooms(): string[] {
    return this.database.objects
      .find({ type: "controller" })
      .map(({ room }) => room)
      .filter((room) => this.#isOpen(room));
  }

  /** Throws, naming rooms that would do, unless a first spawn could be placed in this one. */
  checkClaimable(room: string): void {
    this.controller(room);
    if (!this.#isOpen(room)) throw this.#refusal(room, `${room} is closed.`);
  }

  sources(room: string = this.home): RoomObject[] {
    return this.objects({ room, type: "source" });
  }

  /** What happened in a room in the last tick in which it was processed. */
  events(room: string = this.home): RoomEvent[] {
    return JSON.parse((this.database.env["roomEventLog:"] as Record<string, string> | undefined)?.[room] ?? "[]");
  }

  /** The server's 2,500 digits. */
  terrain(room: string = this.home): string {
    return String(this.database.collection("rooms.terrain").get(this.checkRoom(room))?.terrain);
  }

  ground(place: Place): Ground {
    return groundAt(this.terrain(place.room), place);
  }

  /** Tiles that hold nothing and are no wall or exit, by their walking distance from a place. */
  freeTiles(near: Place): Required<Place>[] {
    const room = near.room ?? this.home;
    const taken = new Set(this.database.objects.find({ room }).map(indexOf));
    return [...stepsFrom(this.terrain(room), near).keys()]
      .filter((index) => !taken.has(index))
      .map((index) => ({ room, ...ALL_TILES[index] }))
      .filter((place) => !isEdge(place) && this.ground(place) !== "wall");
  }

  /** After the first tick, this and the other changes to the map cause a global reset. */
  setTerrain(room: string, terrain: TerrainSource): void {
    this.database
      .collection("rooms.terrain")
      .insert({ _id: this.checkRoom(room), room, terrain: encodeTerrain(terrain) });
    this.mapChanged = true;
  }

  /** Changes the ground of the tiles listed, or of those that a function picks. */
  paint(room: string, ground: Ground, tiles: Tile[] | ((x: number, y: number) => boolean)): void {
    const old = this.terrain(room);
    const picked = new Set((Array.isArray(tiles) ? tiles : ALL_TILES.filter(({ x, y }) => tiles(x, y))).map(indexOf));
    this.setTerrain(room, (x, y) => (picked.has(indexOf({ x, y })) ? ground : groundAt(old, { x, y })));
  }

  /** Adds a room of any name, `sim` included, or replaces one with all that it holds. */
  addRoom(room: string, { terrain, controller, sources = [], mineral }: RoomOptions = {}): void {
    this.database.collection("rooms").insert({ _id: room, status: "normal" });
    this.setTerrain(room, terrain ?? ((x, y) => (isEdge({ x, y }) ? "wall" : "plain")));
    this.database.objects.removeWhere({ room });
    const add = ({ x, y }: Tile, fields: Fields) => {
      this.database.objects.insert({ room, x, y, ...fields });
      this.paint(room, "wall", [{ x, y }]);
    };
    const energy = C.SOURCE_ENERGY_NEUTRAL_CAPACITY;
    if (controller) add(controller, { type: "controller", level: 0 });
    for (const source of sources)
      add(source, { type: "source", energy, energyCapacity: energy, ticksToRegeneration: 300 });
    if (mineral) {
      add(mineral, {
        type: "mineral",
        mineralType: mineral.type ?? "H",
        density: 3,
        mineralAmount: C.MINERAL_DENSITY[3],
      });
    }
  }

  /** Opens an exit between two neighbours at the given offsets along their border, and digs inward to open ground. */
  connect(first: string, second: string, offsets: number[] = [24, 25, 26]): void {
    for (const [room, other] of [
      [first, second],
      [second, first],
    ]) {
      const [from, to] = [roomCoordinates(room), roomCoordinates(other)];
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      if (Math.abs(dx) + Math.abs(dy) !== 1) throw new Error(`${first} and ${second} share no border.`);
      const tileAt = (offset: number, depth: number): Tile => {
        const inward = dx + dy > 0 ? SIZE - 1 - depth : depth;
        return dx === 0 ? { x: offset, y: inward } : { x: inward, y: offset };
      };
      const terrain = this.terrain(room);
      const dug: Tile[] = [];
      for (const offset of offsets) {
        for (let depth = 0; depth < SIZE - 1 && groundAt(terrain, tileAt(offset, depth)) === "wall"; depth++) {
          dug.push(tileAt(offset, depth));
        }
      }
      this.paint(room, "plain", dug);
    }
  }

  /** Sets fields of a room's record, such as `novice` or `respawnArea` (both timestamps), or `bus`. */
  patchRoom(room: string, fields: Fields): void {
    this.database.collection("rooms").update(this.checkRoom(room), { $set: fields });
    this.mapChanged = true;
  }

  /** No creep can enter the room, and `getRoomStatus` calls it closed. */
  closeRoom(room: string): void {
    this.patchRoom(room, { status: "out of borders" });
  }

  protected checkRoom(room: string): string {
    if (this.database.collection("rooms").get(room)) return room;
    throw this.#refusal(room, `The world has no room ${room}.`);
  }

  #isOpen(room: string): boolean {
    return isOpen(this.database.collection("rooms").get(room) ?? {});
  }

  /** The remedy names the claimable rooms nearest to the one that was asked for. */
  #refusal(room: string, cause: string): UserError {
    const away = (other: string): number => range(roomCoordinates(other), roomCoordinates(room));
    const nearest = this.claimableRooms().toSorted((a, b) => away(a) - away(b));
    const names = nearest.slice(0, ROOMS_SUGGESTED).join(", ");
    return new UserError(`${cause} ${names ? `Choose one that can be claimed, such as ${names}.` : NOTHING_TO_CLAIM}`);
  }
}
