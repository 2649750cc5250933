/** Orders from wasm. Each returns the game's code. */

import { kinds, parts, positionOf, resources, roomNameOf } from "./codes.ts";
import { objectOf } from "./handles.ts";
import { Table } from "./table.ts";

/** A target that is gone reaches the game as null, which it answers with an error code. */
function target<T>(handle: number): T {
  return objectOf(handle) as T;
}

type Order = (actor: never, a: number, b: number, c: number) => number;

/** By the names of `Op` in `src/host/codes.rs`. */
export const ORDERS = new Table<Order>("orders", {
  move: (creep: Creep, direction) => creep.move(direction as DirectionConstant),
  moveTo: (creep: Creep, to, range) => creep.moveTo(positionOf(to), { range, reusePath: 0 }),
  harvest: (creep: Creep, source) => creep.harvest(target<Source>(source)),
  build: (creep: Creep, site) => creep.build(target(site)),
  repair: (creep: Creep, structure) => creep.repair(target(structure)),
  upgrade: (creep: Creep, controller) => creep.upgradeController(target(controller)),
  pickup: (creep: Creep, pile) => creep.pickup(target(pile)),
  attack: (creep: Creep, enemy) => creep.attack(target<Creep>(enemy)),
  heal: (creep: Creep, friend) => creep.heal(target<Creep>(friend)),
  reserve: (creep: Creep, controller) => creep.reserveController(target(controller)),
  transfer: (creep: Creep, to, resource, amount) =>
    creep.transfer(target<Structure>(to), resources.name(resource), amount),
  withdraw: (creep: Creep, from, resource, amount) => creep.withdraw(target(from), resources.name(resource), amount),
  drop: (creep: Creep, _, resource, amount) => creep.drop(resources.name(resource), amount),
  sendEnergy: (link: StructureLink, to, amount) => link.transferEnergy(target<StructureLink>(to), amount),
  removeSite: (site: ConstructionSite) => site.remove(),
  destroy: (structure: Structure) => structure.destroy(),
  boost: (lab: StructureLab, creep) => lab.boostCreep(target(creep)),
  react: (lab: StructureLab, first, second) => lab.runReaction(target(first), target(second)),
  reverse: (lab: StructureLab, first, second) => lab.reverseReaction(target(first), target(second)),
  unboost: (lab: StructureLab, creep) => lab.unboostCreep(target(creep)),
  produce: (factory: StructureFactory, resource) => factory.produce(resources.name(resource) as CommodityConstant),
  send: (terminal: StructureTerminal, resource, amount, to) =>
    terminal.send(resources.name(resource), amount, roomNameOf(to)),
  retire: (creep: Creep) => creep.suicide(),
  observe: (observer: StructureObserver, room) => observer.observeRoom(roomNameOf(room)),
  shoot: (creep: Creep, enemy) => creep.rangedAttack(target<Creep>(enemy)),
  shootAround: (creep: Creep) => creep.rangedMassAttack(),
  dismantle: (creep: Creep, structure) => creep.dismantle(target(structure)),
  healFar: (creep: Creep, friend) => creep.rangedHeal(target<Creep>(friend)),
  safeMode: (controller: StructureController) => controller.activateSafeMode(),
  claim: (creep: Creep, controller) => creep.claimController(target(controller)),
  attackController: (creep: Creep, controller) => creep.attackController(target(controller)),
  generateSafeMode: (creep: Creep, controller) => creep.generateSafeMode(target(controller)),
  cancelSpawning: (spawner: StructureSpawn) => spawner.spawning?.cancel() ?? ERR_NOT_FOUND,
  unclaim: (controller: StructureController) => controller.unclaim(),
  processPower: (spawner: StructurePowerSpawn) => spawner.processPower(),
  launchNuke: (nuker: StructureNuker, at) => nuker.launchNuke(positionOf(at)),
  recycle: (spawner: StructureSpawn, creep) => spawner.recycleCreep(target(creep)),
  renew: (spawner: StructureSpawn, creep) => spawner.renewCreep(target(creep)),
  mute: (creep: Creep) => creep.notifyWhenAttacked(false),
});

export function order(op: number, actor: number, a: number, b: number, c: number): number {
  const object = objectOf<never>(actor);
  return object === null ? ERR_NOT_FOUND : (ORDERS.byCode[op] as Order)(object, a, b, c);
}

export function spawn(handle: number, name: string, body: Uint8Array): number {
  const names = Array.from(body, (code) => parts.name(code));
  return objectOf<StructureSpawn>(handle)?.spawnCreep(names, name) ?? ERR_NOT_FOUND;
}

export function placeSite(packed: number, kind: number): number {
  const { x, y, roomName } = positionOf(packed);
  return Game.rooms[roomName]?.createConstructionSite(x, y, kinds.name(kind)) ?? ERR_NOT_IN_RANGE;
}
