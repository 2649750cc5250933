// Cheap creeps that cost their victim more than their owner.
import { can, isFighter, least, power } from "./body.ts";
import { enter, flee, leave, stepInside } from "./ground.ts";

/** Whether a creep would lose a standing exchange of shots. */
function isOutgunned(creep: Creep, foes: Creep[]): boolean {
  const sum = (part: RANGED_ATTACK | HEAL) => foes.reduce((total, foe) => total + power(foe, part), 0);
  const taken = sum(RANGED_ATTACK) - power(creep, HEAL);
  const dealt = power(creep, RANGED_ATTACK) - sum(HEAL);
  return taken > 0 && taken * Math.min(...foes.map(({ hits }) => hits)) >= dealt * creep.hits;
}

export function kite(creep: Creep, room: string): void {
  const foes = creep.pos.findInRange(FIND_HOSTILE_CREEPS, 5, { filter: isFighter });
  const isHurt = creep.hits < creep.hitsMax;
  const isPressed = foes.some((foe) => can(foe, ATTACK) && creep.pos.inRangeTo(foe, isHurt ? 5 : 2));
  if (isPressed || isOutgunned(creep, foes)) return flee(creep, foes);
  if (creep.room.name !== room) return isHurt ? stepInside(creep) : enter(creep, room);
  const prey = creep.pos.findClosestByRange(FIND_HOSTILE_CREEPS);
  // Without prey it lies in wait where the harvesters will come.
  const goal = prey ?? creep.pos.findClosestByRange(FIND_SOURCES);
  if (goal) creep.moveTo(goal, { range: prey && !isFighter(prey) ? 2 : 3, maxRooms: 1, reusePath: 0 });
}

export function steal(creep: Creep, room: string): void {
  const guards = creep.pos.findInRange(FIND_HOSTILE_CREEPS, 5, { filter: isFighter });
  if (guards.length > 0) return flee(creep, guards);
  if (creep.room.name !== room) {
    // The load counts as carried home.
    if (creep.drop(RESOURCE_ENERGY) === OK) return stepInside(creep);
    return enter(creep, room);
  }
  if (creep.store.getFreeCapacity() === 0) return leave(creep, room);
  const containers = creep.room.find<StructureContainer>(FIND_STRUCTURES, {
    filter: { structureType: STRUCTURE_CONTAINER },
  });
  const held = (loot: Resource | StructureContainer) => (loot instanceof Resource ? loot.amount : loot.store.energy);
  const all = [...containers, ...creep.room.find(FIND_DROPPED_RESOURCES)];
  const loot = least(all, (each) => -(held(each) + 1) / (creep.pos.getRangeTo(each) + 5));
  if (!loot) return stepInside(creep);
  if (!creep.pos.isNearTo(loot)) creep.moveTo(loot, { range: 1, maxRooms: 1 });
  else if (loot instanceof Resource) creep.pickup(loot);
  else creep.withdraw(loot, RESOURCE_ENERGY);
}

/** Goes for the site with the most work in it for the walk, among those that it can get to. */
export function stamp(creep: Creep): undefined {
  const worth = (site: ConstructionSite) => (site.progress + 100) / (creep.pos.getRangeTo(site) + 5);
  const sites = creep.room.find(FIND_HOSTILE_CONSTRUCTION_SITES).filter(({ pos }) => !pos.isEqualTo(creep));
  for (const { pos } of sites.sort((a, b) => worth(b) - worth(a)).slice(0, 5)) {
    const path = creep.pos.findPathTo(pos, { maxRooms: 1 });
    const end = path.at(-1);
    if (end && pos.isEqualTo(end.x, end.y)) return void creep.move(path[0].direction);
  }
  stepInside(creep);
}
