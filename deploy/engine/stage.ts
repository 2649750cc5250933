import { UserError } from "../cli/errors.ts";
import { creepFields, parseBody, roadFactor, structureFields } from "./fields.ts";
import { WorldMap } from "./map.ts";
import { C } from "./official/constants.ts";
import { chooseSpawnTile, spawnTileProblem } from "./spawn-site.ts";
import { copy, type Fields } from "./storage/documents.ts";
import { range } from "./terrain.ts";
import type { Place, RoomObject, Tile } from "./types.ts";

/** The account of the bot under test, and the default owner of all that is staged. */
export const BOT_ID = "b07b07b07b07b07";

export interface ClaimOptions {
  level?: number;
  /** Whether the 20,000 ticks of a new player's safe mode run. They do by default. */
  safeMode?: boolean;
  user?: string;
}

export interface ColonyOptions extends ClaimOptions {
  /** The spawn's tile. The default is an open one near the sources and the controller. */
  at?: Tile;
  spawnName?: string;
}

/** Puts objects into a world and takes them out, at any time. `fields` override the engine's defaults. */
export class Stage extends WorldMap {
  /** Does what placing a first spawn does in the game, and returns the spawn. */
  found(room: string, { at, spawnName, ...claim }: ColonyOptions = {}): RoomObject {
    this.controller(room);
    const [terrain, objects] = [this.terrain(room), this.objects({ room })];
    const problem = at && spawnTileProblem(terrain, objects, at);
    if (problem) {
      const { x, y } = chooseSpawnTile(terrain, objects);
      throw new UserError(`Tile ${at.x},${at.y} of ${room} ${problem}. Choose a free tile, such as ${x},${y}.`);
    }
    this.claim(room, claim);
    this.database.collection("rooms").update(room, { $set: { invaderGoal: 1_000_000 } });
    const fields = { user: claim.user, name: spawnName, store: { energy: C.SPAWN_ENERGY_START } };
    return this.addStructure("spawn", { ...(at ?? chooseSpawnTile(terrain, objects)), room }, fields);
  }

  /** Gives a room's controller to a player, with no spawn. */
  claim(room: string, { level = 1, safeMode = true, user = BOT_ID }: ClaimOptions = {}): void {
    this.patch(this.controller(room), { user, reservation: null, safeMode: safeMode ? this.time + 20_000 : null });
    this.setLevel(level, room);
    if (user === BOT_ID) this.database.env.home ??= room;
    // A new colony starts on its sources' neutral 1,500. One that is staged further on has long had them refilled.
    const energy = level > 1 ? C.SOURCE_ENERGY_CAPACITY : undefined;
    for (const source of this.sources(room))
      this.patch(source, { invaderHarvested: 0, energy, energyCapacity: energy });
  }

  setLevel(level: number, room: string = this.home): void {
    this.patch(this.controller(room), { level, progress: 0, downgradeTime: this.time + C.CONTROLLER_DOWNGRADE[level] });
  }

  /** Adds an object with no defaults, such as a portal, a deposit, or a type that the game does not have. */
  add(type: string, { x, y, room = this.home }: Place, fields: Fields = {}): RoomObject {
    const object = this.database.objects.insert({ ...fields, type, room: this.checkRoom(room), x, y });
    this.#wake(object);
    return copy(object);
  }

  /** Adds a finished, empty structure. Ramparts and walls have 1 hit, as when they have just been built. */
  addStructure(type: string, place: Place, fields: Fields = {}): RoomObject {
    const user = String(fields.user ?? BOT_ID);
    const [controller] = this.database.objects.find({ room: place.room ?? this.home, type: "controller" });
    const level = controller?.user === user ? (controller.level ?? 0) : 0;
    const defaults = structureFields(type, { user, level, time: this.time, ground: this.ground(place) });
    if (type === "spawn") defaults.name = this.#unusedName("spawn", "Spawn", user);
    return this.add(type, place, { ...defaults, ...copy(fields) });
  }

  /** Adds several structures on a chequerboard around a place, so that each can be reached. */
  addStructures(type: string, count: number, near: Place, fields: Fields = {}): RoomObject[] {
    const workplaces = this.objects({
      room: near.room ?? this.home,
      type: { $in: ["source", "controller", "mineral"] },
    });
    const tiles = this.freeTiles(near).filter(
      (tile) =>
        (tile.x + tile.y + near.x + near.y) % 2 === 0 &&
        range(tile, near) > 1 &&
        workplaces.every((workplace) => range(workplace, tile) > 2) &&
        !spawnTileProblem(this.terrain(tile.room), [], tile),
    );
    if (tiles.length < count) throw new Error(`Only ${tiles.length} tiles are free for ${count} of ${type}.`);
    return tiles.slice(0, count).map((tile) => this.addStructure(type, tile, fields));
  }

  addSite(structureType: string, place: Place, fields: Fields = {}): RoomObject {
    const cost = C.CONSTRUCTION_COST[structureType];
    if (!cost) throw new Error(`No player can build a "${structureType}".`);
    const progressTotal = cost * (structureType === "road" ? roadFactor(this.ground(place)) : 1);
    return this.add("constructionSite", place, { structureType, user: BOT_ID, progress: 0, progressTotal, ...fields });
  }

  /** Adds a creep with a body such as `"2 work, carry, 3 heal:LHO2"`. With `user: INVADER` the engine plays it. */
  addCreep(body: string | string[], place: Place, fields: Fields = {}): RoomObject {
    const user = String(fields.user ?? BOT_ID);
    const name = this.#unusedName("creep", "staged", user);
    return this.add("creep", place, { ...creepFields(parseBody(body), this.time), user, name, ...copy(fields) });
  }

  addDrop(amount: number, place: Place, resourceType: string = "energy"): RoomObject {
    return this.add("energy", place, { resourceType, [resourceType]: amount });
  }

  /** Turns a player's sites into structures and returns those. As in the game, a creep on the tile delays an obstacle. */
  finishSites(query: Fields = {}): RoomObject[] {
    return this.objects({ type: "constructionSite", user: BOT_ID, ...query }).flatMap((site) => {
      const { room, x, y, user, name, structureType = "" } = site;
      const blocks = C.OBSTACLE_OBJECT_TYPES.includes(structureType);
      if (blocks && this.database.objects.find({ room, x, y, type: "creep" }).length > 0) return [];
      this.remove(site);
      const isOwned = !["road", "container", "constructedWall"].includes(structureType);
      return this.addStructure(structureType, site, isOwned ? { user, name } : {});
    });
  }

  /** Fills the spawns, extensions and towers of a room with energy. */
  fillEnergy(room: string = this.home): void {
    for (const structure of this.objects({ room, type: { $in: ["spawn", "extension", "tower"] } })) {
      this.patch(structure, { store: { energy: structure.storeCapacityResource?.energy } });
    }
  }

  /** Sets fields of one object or of several. A nested value, such as `store`, is replaced as a whole. */
  patch(objects: RoomObject | RoomObject[], fields: Fields): void {
    for (const { _id } of [objects].flat()) {
      this.database.objects.update(_id, { $set: fields });
      const object = this.database.objects.get(_id);
      if (!object) throw new Error(`Object ${_id} is gone, so it cannot be patched.`);
      this.#wake(object);
    }
  }

  /** Makes objects vanish, with no tombstone or ruin. */
  remove(objects: RoomObject | RoomObject[]): void {
    for (const { _id } of [objects].flat()) {
      const object = this.database.objects.get(_id);
      this.database.objects.remove(_id);
      // A spawn whose creep is gone would try to release it for ever.
      if (object?.type === "creep" && object.spawning) {
        this.patch(this.objects({ room: object.room, type: "spawn", "spawning.name": object.name }), {
          spawning: null,
        });
      }
    }
  }

  /** Takes all that a player owns off the map and frees their controllers, as respawning does. Memory stays. */
  abandon(user: string = BOT_ID): void {
    this.remove(this.objects({ user, type: { $ne: "controller" } }));
    this.patch(this.objects({ user }), { user: null, level: 0, progress: 0, downgradeTime: null, safeMode: null });
    this.database.collection("users").update(user, { $set: { rooms: [] } });
    if (user === BOT_ID) delete this.database.env.home;
  }

  /** The server processes only active rooms, and stops running a player who has had nothing on the map. */
  #wake({ room, user }: RoomObject): void {
    this.database.addMembers("activeRooms", room);
    if (user) this.database.collection("users").update(user, { $set: { active: 10_000 } });
  }

  #unusedName(type: string, prefix: string, user: string): string {
    const taken = new Set(this.database.objects.find({ user, type }).map(({ name }) => name));
    let number = 1;
    while (taken.has(prefix + number)) number++;
    return prefix + number;
  }
}
