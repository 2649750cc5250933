/** Orders from wasm. Each returns the game's code. */

import { kinds, parts, positionOf, resources, roomNameOf } from "./codes.ts";
import { objectOf } from "./handles.ts";

/** A target that is gone reaches the game as null, which it answers with an error code. */
function target<T>(handle: number): T {
  return objectOf(handle) as T;
}

type Order = (actor: never, a: number, b: number, c: number) => number;

/** In the order of `Op` in `src/host/intents.rs`. */
const ORDERS: readonly Order[] = [
  (creep: Creep, direction) => creep.move(direction as DirectionConstant),
  (creep: Creep, to, range) => creep.moveTo(positionOf(to), { range, reusePath: 0 }),
  (creep: Creep, source) => creep.harvest(target<Source>(source)),
  (creep: Creep, site) => creep.build(target(site)),
  (creep: Creep, structure) => creep.repair(target(structure)),
  (creep: Creep, controller) => creep.upgradeController(target(controller)),
  (creep: Creep, pile) => creep.pickup(target(pile)),
  (creep: Creep, enemy) => creep.attack(target<Creep>(enemy)),
  (creep: Creep, friend) => creep.heal(target<Creep>(friend)),
  (creep: Creep, controller) => creep.reserveController(target(controller)),
  (creep: Creep, to, resource, amount) => creep.transfer(target<Structure>(to), resources.name(resource), amount),
  (creep: Creep, from, resource, amount) => creep.withdraw(target(from), resources.name(resource), amount),
  (creep: Creep, _, resource, amount) => creep.drop(resources.name(resource), amount),
  (link: StructureLink, to, amount) => link.transferEnergy(target<StructureLink>(to), amount),
  (site: ConstructionSite) => site.remove(),
  (structure: Structure) => structure.destroy(),
  (lab: StructureLab, creep) => lab.boostCreep(target(creep)),
  (lab: StructureLab, first, second) => lab.runReaction(target(first), target(second)),
  (factory: StructureFactory, resource) => factory.produce(resources.name(resource) as CommodityConstant),
  (terminal: StructureTerminal, resource, amount, to) =>
    terminal.send(resources.name(resource), amount, roomNameOf(to)),
  (creep: Creep) => creep.suicide(),
  (creep: Creep, enemy) => creep.rangedAttack(target<Creep>(enemy)),
  (controller: StructureController) => controller.activateSafeMode(),
  (creep: Creep, controller) => creep.claimController(target(controller)),
  (controller: StructureController) => controller.unclaim(),
  (spawner: StructureSpawn, creep) => spawner.recycleCreep(target(creep)),
  (creep: Creep) => creep.notifyWhenAttacked(false),
];

export function order(op: number, actor: number, a: number, b: number, c: number): number {
  const object = objectOf<never>(actor);
  return object === null ? ERR_NOT_FOUND : (ORDERS[op] as Order)(object, a, b, c);
}

export function spawn(handle: number, name: string, body: Uint8Array): number {
  const names = Array.from(body, (code) => parts.name(code));
  return objectOf<StructureSpawn>(handle)?.spawnCreep(names, name) ?? ERR_NOT_FOUND;
}

export function placeSite(packed: number, kind: number): number {
  const { x, y, roomName } = positionOf(packed);
  return Game.rooms[roomName]?.createConstructionSite(x, y, kinds.name(kind)) ?? ERR_NOT_IN_RANGE;
}
