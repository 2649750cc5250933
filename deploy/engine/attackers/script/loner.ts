// A creep that follows an order of its own.
import type { Order } from "../orders.ts";
import { can, isArmed, least, reach } from "./body.ts";
import { bars, enter, stepInside } from "./ground.ts";
import { kite, stamp, steal } from "./nuisances.ts";

type Target = Creep | Structure | null | undefined;

function strike(creep: Creep, target: Creep | Structure): boolean {
  creep.rangedAttack(target);
  return (target instanceof Structure && creep.dismantle(target) === OK) || creep.attack(target) === OK;
}

function heal(creep: Creep): void {
  const hurt = creep.pos.findInRange(FIND_MY_CREEPS, 3).filter((friend) => friend.hits < friend.hitsMax);
  const patient = least(hurt, ({ hits, hitsMax }) => hits - hitsMax) ?? creep;
  if (creep.heal(patient) !== OK && !can(creep, RANGED_ATTACK)) creep.rangedHeal(patient);
}

/** Returns what is to be struck: the target, or the structure that bars the way to it. */
function advance(creep: Creep, target: Target, waits: boolean): Target {
  if (!target || creep.pos.inRangeTo(target, reach(creep))) return target;
  const [next] = creep.pos.findPathTo(target, { ignoreDestructibleStructures: true, maxRooms: 1 });
  if (!next) return target;
  if (!waits) creep.move(next.direction);
  const structures = creep.room.lookForAt(LOOK_STRUCTURES, next.x, next.y);
  return structures.find((structure) => structure.hits && bars(structure)) ?? target;
}

function atController(creep: Creep, action: "reserveController" | "claimController" | "attackController"): undefined {
  const { controller } = creep.room;
  if (!controller) return;
  if (creep.pos.isNearTo(controller)) creep[action](controller);
  else creep.moveTo(controller, { maxRooms: 1 });
}

function usurp(creep: Creep): undefined {
  const { owner, reservation } = creep.room.controller ?? {};
  const holder = (owner ?? reservation ?? creep.owner).username;
  atController(creep, holder === creep.owner.username ? "reserveController" : "attackController");
}

/** Each moves the creep itself, or returns what it is to close in on. */
const TASKS: Record<Exclude<Order["task"], "drain" | "kite" | "steal">, (creep: Creep) => Target> = {
  attack: ({ pos }) =>
    pos.findClosestByRange(FIND_HOSTILE_SPAWNS) ??
    pos.findClosestByRange(FIND_HOSTILE_STRUCTURES, { filter: (structure) => structure.hits > 0 }) ??
    pos.findClosestByRange(FIND_HOSTILE_CREEPS),
  hunt: ({ pos }) => pos.findClosestByRange(FIND_HOSTILE_CREEPS),
  reserve: (creep) => atController(creep, "reserveController"),
  claim: (creep) => atController(creep, "claimController"),
  attackController: (creep) => atController(creep, "attackController"),
  usurp,
  stamp,
  stand: (creep) => void stepInside(creep),
};

function drain(creep: Creep, room: string): void {
  const isWhole = creep.hits === creep.hitsMax;
  if (isWhole === (creep.room.name === room)) return stepInside(creep);
  const exit = creep.pos.findClosestByRange(isWhole ? (creep.room.findExitTo(room) as ExitConstant) : FIND_EXIT);
  if (exit) creep.moveTo(exit);
}

function isAhead(creep: Creep): boolean {
  const healers = creep.room.find(FIND_MY_CREEPS, { filter: (friend) => can(friend, HEAL) });
  const gaps = healers.map((healer) => healer.pos.getRangeTo(creep));
  return gaps.length > 0 && (Math.min(...gaps) > 1 || Math.max(...gaps) > 2);
}

export function play(creep: Creep, { task, room, together = false }: Order & { room: string }): void {
  const follows = (task === "attack" || task === "hunt") && !isArmed(creep);
  const leader = follows && creep.pos.findClosestByRange(FIND_MY_CREEPS, { filter: isArmed });
  let target: Target;
  if (task === "drain") drain(creep, room);
  else if (task === "kite") kite(creep, room);
  else if (task === "steal") steal(creep, room);
  else if (creep.room.name !== room) enter(creep, room);
  else if (leader) creep.moveTo(leader, { maxRooms: 1, reusePath: 0 });
  else target = advance(creep, TASKS[task](creep), together && isAhead(creep));
  if (!target || !creep.pos.inRangeTo(target, reach(creep))) {
    target = least(creep.pos.findInRange(FIND_HOSTILE_CREEPS, reach(creep)), ({ hits }) => hits);
  }
  // The game lets a creep either heal or strike at close range in one tick.
  if (!(target && strike(creep, target))) heal(creep);
}
