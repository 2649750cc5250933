/** Answers about one visible room. */

import { put, putList, putText } from "./answer.ts";
import { kinds, packedPos, resources } from "./codes.ts";
import { handleOf } from "./handles.ts";
import { putBody, putStore } from "./objects.ts";

const OWNER = { nobody: 0, us: 1, other: 2 };

function putPlace(object: RoomObject & _HasId): void {
  put(handleOf(object.id));
  put(packedPos(object));
}

export function ourName(): string | undefined {
  const ours = Object.values(Game.spawns)[0] ?? Object.values(Game.creeps)[0];
  return ours?.owner.username;
}

function putController(controller: StructureController): void {
  const reserver = controller.reservation?.username;
  putPlace(controller);
  putText(controller.owner?.username);
  putText(reserver);
  put(Number(reserver !== undefined && reserver === ourName()));
}

/** What sources hold after their next refill. Their own figure lags a claim or a reservation. */
function sourceCapacity({ controller }: Room): number {
  if (!controller) return SOURCE_ENERGY_KEEPER_CAPACITY;
  return controller.owner || controller.reservation ? SOURCE_ENERGY_CAPACITY : SOURCE_ENERGY_NEUTRAL_CAPACITY;
}

function putStructure(structure: AnyStructure): boolean {
  if (structure.structureType === STRUCTURE_CONTROLLER) return false;
  const { my } = structure as OwnedStructure;
  putPlace(structure);
  put(kinds.code(structure.structureType));
  put(my === undefined ? OWNER.nobody : my ? OWNER.us : OWNER.other);
  // Below RCL2 a wall's most hits read 0, and 0 here marks one that can never be destroyed.
  put(structure.hitsMax || (structure.structureType === STRUCTURE_WALL ? structure.hits : 0));
  return true;
}

function putSource(source: Source): void {
  putPlace(source);
  putText(source.id);
  put(sourceCapacity(source.room));
}

/** A survey of only what towers, spawns and their creeps need. Whatever made the full one fail is left out. */
export function putSketch(room: Room): void {
  const found = <T>(find: () => T[]): T[] => {
    try {
      return find();
    } catch {
      return [];
    }
  };
  const isNeeded = (it: AnyStructure): boolean =>
    it.structureType === STRUCTURE_CONTAINER || ("my" in it && it.my === true);
  putList(room.controller ? [room.controller] : [], putController);
  putList(
    found(() => room.find(FIND_SOURCES)),
    putSource,
  );
  put(0); // no minerals
  putList(
    found(() => room.find(FIND_STRUCTURES).filter(isNeeded)),
    putStructure,
  );
}

export function putSurvey(room: Room): void {
  putList(room.controller ? [room.controller] : [], putController);
  putList(room.find(FIND_SOURCES), putSource);
  putList(room.find(FIND_MINERALS), (mineral) => {
    putPlace(mineral);
    put(resources.code(mineral.mineralType));
  });
  putList(room.find(FIND_STRUCTURES), putStructure);
  putList(room.find(FIND_CONSTRUCTION_SITES), (site) => {
    putPlace(site);
    put(kinds.code(site.structureType));
    put(Number(site.my));
    put(site.progressTotal);
  });
  putList(room.find(FIND_DEPOSITS), (deposit) => {
    putPlace(deposit);
    putText(deposit.id);
    put(resources.code(deposit.depositType));
  });
}

export function putControl({ controller }: Room): void {
  put(controller?.level ?? 0);
  put(controller?.progress ?? 0);
  put(controller?.progressTotal ?? 0);
  // The timer of a new colony is set only in its first tick.
  put(Math.max(0, controller?.ticksToDowngrade ?? CONTROLLER_DOWNGRADE[controller?.level ?? 0] ?? 0));
  put(controller?.safeMode ?? 0);
  put(controller?.upgradeBlocked ?? 0);
  put(controller?.reservation?.ticksToEnd ?? 0);
  put(controller?.safeModeAvailable ?? 0);
  put(controller?.safeModeCooldown ?? 0);
}

/** Nothing can be put into a ruin or a tombstone, so one that is empty is not read again. A ruin can last for weeks. */
const emptied = new Set<string>();
const MOST_EMPTIED = 20_000;

function putRemains(remains: Tombstone | Ruin): boolean {
  if (emptied.has(remains.id)) return false;
  if (Object.keys(remains.store).length === 0) {
    if (emptied.size >= MOST_EMPTIED) emptied.clear();
    emptied.add(remains.id);
    return false;
  }
  putPlace(remains);
  putStore(remains.store);
  return true;
}

export function putLoot(room: Room): void {
  putList(room.find(FIND_DROPPED_RESOURCES), (pile) => {
    putPlace(pile);
    put(1); // as a store of one resource
    put(resources.code(pile.resourceType));
    put(pile.amount);
  });
  putList(room.find(FIND_TOMBSTONES), putRemains);
  putList(room.find(FIND_RUINS), putRemains);
}

/** Other players' power creeps matter in our colonies, where they can disrupt what we have. */
export function powerCreepsIn(room: Room): PowerCreep[] {
  return room.controller?.my ? room.find(FIND_HOSTILE_POWER_CREEPS) : [];
}

export function putForeignCreeps(room: Room): void {
  putList([...room.find(FIND_HOSTILE_CREEPS), ...powerCreepsIn(room)], (creep) => {
    putPlace(creep);
    putText(creep.owner.username);
    put(creep.hits);
    putBody("body" in creep ? creep : null);
  });
}

/**
 * What has no owner is ours in a room that we own or reserve. What was destroyed is known by its remains, and what
 * has left our sight was not ours.
 */
function belongsToUs(id: string, room: Room): boolean {
  const object =
    Game.getObjectById(id as Id<Creep>) ??
    room.find(FIND_TOMBSTONES).find((it) => it.creep.id === id)?.creep ??
    room.find(FIND_RUINS).find((it) => it.structure.id === id)?.structure;
  return object !== undefined && (("my" in object ? object.my : undefined) ?? holdsRoom(room));
}

function holdsRoom({ controller }: Room): boolean {
  return (
    controller?.my === true || (controller?.reservation !== undefined && controller.reservation.username === ourName())
  );
}

/** When each watched room was last seen to be ours. The blow that ends a reservation leaves no sign of whose it was. */
const heldAt = new Map<string, number>();

/** The id of whoever an event shows harming us. It is asked only of our colonies and remotes. */
function aggressorOf({ event, objectId, data }: EventItem, room: Room): string | undefined {
  const isOurs = (id: string) => belongsToUs(id, room);
  if (event === EVENT_ATTACK_CONTROLLER) return (heldAt.get(room.name) ?? 0) >= Game.time - 1 ? objectId : undefined;
  if (event === EVENT_ATTACK)
    return data.attackType !== EVENT_ATTACK_TYPE_HIT_BACK && isOurs(data.targetId) ? objectId : undefined;
  // A withdrawal is logged as the structure's transfer. Tombstones and ruins belong to whoever comes first.
  const isRobbed = event === EVENT_TRANSFER && Game.getObjectById(objectId as Id<Structure>) instanceof Structure;
  return isRobbed && isOurs(objectId) ? data.targetId : undefined;
}

export function putAggressors(room: Room): void {
  if (holdsRoom(room)) heldAt.set(room.name, Game.time);
  const ids = room.getEventLog().flatMap((event) => aggressorOf(event, room) ?? []);
  putList(ids, (id) => put(handleOf(id)));
}

export function putNukes(room: Room): void {
  putList(room.find(FIND_NUKES), (nuke) => {
    put(packedPos(nuke));
    put(nuke.timeToLand);
  });
}

/** Ours in all rooms, since the game lists those out of sight too. */
export function putSites(): void {
  putList(Object.values(Game.constructionSites), putPlace);
}

/** The object with an id that the operator gave, as a list of one or none. */
export function putResolved(id: string): void {
  const object = Game.getObjectById(id as Id<Structure>);
  putList(object?.pos ? [object] : [], putPlace);
}
