// A scripted opponent. Its script runs in the engine like any player's, and reads each creep's order from its Memory.
import type { Player } from "./player.ts";
import type { Place, RoomObject } from "./types.ts";
import type { World } from "./world.ts";

export interface Order {
  /**
   * - `attack` breaks through to the spawns, then the other structures, and fights what comes in reach.
   * - `hunt` chases creeps.
   * - `drain` steps into the room while whole, and back over the border when hurt.
   * - `reserve`, `claim` and `attackController` do that to the controller.
   * - `stand` only fights what comes in reach.
   */
  task: "attack" | "hunt" | "drain" | "reserve" | "claim" | "attackController" | "stand";
  /** Where to do it. The default is the room in which the creep is staged. */
  room?: string;
  /** An armed creep steps on only while a healer is beside it and none is further than 2 away. */
  together?: boolean;
}

const SCRIPT = `
const can = (creep, part) => creep.getActiveBodyparts(part) > 0;
const isArmed = (creep) => [ATTACK, RANGED_ATTACK, WORK].some((part) => can(creep, part));
const reach = (creep) => (can(creep, ATTACK) || can(creep, WORK) ? 1 : 3);
const weakest = (objects) => objects.sort((a, b) => a.hits - b.hits)[0];

function strike(creep, target) {
  creep.rangedAttack(target);
  return (target instanceof Structure && creep.dismantle(target) === OK) || creep.attack(target) === OK;
}

function heal(creep) {
  const hurt = creep.pos.findInRange(FIND_MY_CREEPS, 3).filter((friend) => friend.hits < friend.hitsMax);
  const patient = hurt.sort((a, b) => b.hitsMax - b.hits - (a.hitsMax - a.hits))[0] ?? creep;
  if (creep.heal(patient) !== OK && !can(creep, RANGED_ATTACK)) creep.rangedHeal(patient);
}

/** Returns what is to be struck: the target, or the structure that bars the way to it. */
function advance(creep, target, waits) {
  if (!target || creep.pos.inRangeTo(target, reach(creep))) return target;
  const [step] = creep.pos.findPathTo(target, { ignoreDestructibleStructures: true, maxRooms: 1 });
  if (!step) return target;
  if (!waits) creep.move(step.direction);
  const bars = (structure) => structure.hits && ![STRUCTURE_ROAD, STRUCTURE_CONTAINER].includes(structure.structureType);
  return creep.room.lookForAt(LOOK_STRUCTURES, step.x, step.y).find(bars) ?? target;
}

function atController(creep, action) {
  if (creep[action](creep.room.controller) === ERR_NOT_IN_RANGE) creep.moveTo(creep.room.controller, { maxRooms: 1 });
}

const TASKS = {
  attack: ({ pos }) =>
    pos.findClosestByRange(FIND_HOSTILE_SPAWNS) ??
    pos.findClosestByRange(FIND_HOSTILE_STRUCTURES, { filter: (structure) => structure.hits }) ??
    pos.findClosestByRange(FIND_HOSTILE_CREEPS),
  hunt: ({ pos }) => pos.findClosestByRange(FIND_HOSTILE_CREEPS),
  reserve: (creep) => atController(creep, "reserveController"),
  claim: (creep) => atController(creep, "claimController"),
  attackController: (creep) => atController(creep, "attackController"),
  stand() {},
};

function drain(creep, room) {
  const depth = Math.min(creep.pos.x, creep.pos.y, 49 - creep.pos.x, 49 - creep.pos.y);
  const isWhole = creep.hits === creep.hitsMax;
  if (isWhole !== (creep.room.name === room)) creep.moveTo(creep.pos.findClosestByRange(isWhole ? creep.room.findExitTo(room) : FIND_EXIT));
  else if (depth === 0) creep.moveTo(25, 25, { range: 23, maxRooms: 1 });
}

function isAhead(creep) {
  const gaps = creep.room.find(FIND_MY_CREEPS, { filter: (friend) => can(friend, HEAL) }).map((healer) => healer.pos.getRangeTo(creep));
  return gaps.length > 0 && (Math.min(...gaps) > 1 || Math.max(...gaps) > 2);
}

function play(creep, { task, room, together }) {
  const armed = () => creep.pos.findClosestByRange(FIND_MY_CREEPS, { filter: isArmed });
  const leader = ["attack", "hunt"].includes(task) && !isArmed(creep) && armed();
  let target;
  if (task === "drain") drain(creep, room);
  else if (creep.room.name !== room) creep.moveTo(new RoomPosition(25, 25, room), { range: 23 });
  else if (leader) creep.moveTo(leader, { maxRooms: 1, reusePath: 0 });
  else target = advance(creep, TASKS[task](creep), together && isAhead(creep));
  if (!target || !creep.pos.inRangeTo(target, reach(creep))) target = weakest(creep.pos.findInRange(FIND_HOSTILE_CREEPS, reach(creep)));
  // The game lets a creep either heal or strike at close range in one tick.
  if (!(target && strike(creep, target))) heal(creep);
}

module.exports.loop = () => {
  for (const creep of Object.values(Game.creeps)) if (Memory.orders?.[creep.name]) play(creep, Memory.orders[creep.name]);
};`;

/** All its creeps heal each other. Under `attack` and `hunt`, one with no weapon follows one that has. */
export class Hostile {
  readonly player: Player;
  readonly #world: World;

  constructor(world: World, name: string = "Raider") {
    this.#world = world;
    this.player = world.addPlayer(name, { code: SCRIPT, cpu: 300, gcl: 10 });
  }

  /** Stages a creep with a body such as `"4 tough:XGHO2, 10 attack, 14 move"`. */
  send(body: string, place: Place, order: Order = { task: "attack" }): RoomObject {
    const creep = this.#world.addCreep(body, place, { user: this.player.id });
    this.order(creep, order);
    return creep;
  }

  order(creep: RoomObject, { task, room = creep.room, together }: Order): void {
    this.player.editMemory(
      (memory) => (memory.orders = { ...Object(memory.orders), [String(creep.name)]: { task, room, together } }),
    );
  }
}
