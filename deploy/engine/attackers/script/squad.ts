// A squad's turn: where it is bound, what bars its way, and when it falls back.
import type { SquadOrder } from "../orders.ts";
import { can, isArmed, least, reach } from "./body.ts";
import { healAll, strikeAll } from "./combat.ts";
import { blockAt, cornerOf, moveBlock, moveFile } from "./formation.ts";
import { barrierAt, depth, enter, leave } from "./ground.ts";
import { blockCosts, route, siegeCosts } from "./route.ts";

const PRIZES: string[] = [STRUCTURE_SPAWN, STRUCTURE_TOWER, STRUCTURE_STORAGE, STRUCTURE_TERMINAL];
/** A member with less of its hits makes the squad fall back at once. */
const CRIPPLED = 0.25;
/** A barrier that is no weaker after so many ticks of blows is left for another. */
const PATIENCE = 60;
const REST_TICKS = 15;

interface Assault {
  /** What is being struck, and the hits that it had at the last look. */
  struck?: { id: Id<Structure>; hits: number; time: number } | undefined;
  /** Where the squad has failed. */
  shunned: RoomPosition[];
  /** Each member's hits a tick ago. */
  hits: Map<string, number>;
  /** The tick until which it stays back, even if it is whole. */
  restsUntil: number;
}

const assaults = new Map<string, Assault>();

/** Spawns, towers, the Storage and the terminal, of them those without a rampart first. Then all other buildings. */
function goalsIn(room: Room): RoomPosition[] {
  const buildings = room.find(FIND_HOSTILE_STRUCTURES).filter((structure) => {
    const { hits, structureType } = structure;
    return hits && structureType !== STRUCTURE_RAMPART && structureType !== STRUCTURE_EXTRACTOR;
  });
  const prizes = buildings.filter(({ structureType }) => PRIZES.includes(structureType));
  const bare = prizes.filter(({ pos, id }) => barrierAt(pos)?.id === id);
  return ([bare, prizes, buildings].find((list) => list.length > 0) ?? []).map(({ pos }) => pos);
}

/** Whether all the main weapons reach a target: the melee parts, or without any the ranged ones. */
function isPlaced(members: Creep[], target: Structure): boolean {
  const armed = members.filter(isArmed);
  const melee = armed.filter((member) => reach(member) === 1);
  return (melee.length > 0 ? melee : armed).every((member) => member.pos.inRangeTo(target, reach(member)));
}

/** Moves towards the goals and returns what to strike. Four widen a breach, since in file they cannot all be healed. */
function march(members: Creep[], goals: RoomPosition[], shunned: RoomPosition[]): Structure | undefined {
  const costs = siegeCosts(members[0].room, shunned);
  const corner = cornerOf(members);
  const wide = corner && route(corner, goals, 1, blockCosts(costs));
  const steps = wide?.map(blockAt) ?? route(members[0].pos, goals, 1, costs)?.map((pos) => [pos]) ?? [];
  const barriers = steps.map((tiles) => tiles.flatMap((pos) => barrierAt(pos) ?? []));
  const goal = least(goals, (pos) => pos.getRangeTo(steps.at(-1)?.[0] ?? members[0].pos));
  const target =
    least(barriers.find((found) => found.length > 0) ?? [], ({ hits }) => hits) ?? (goal && barrierAt(goal));
  const next = barriers[0]?.length === 0 && !(target && isPlaced(members, target)) ? steps[0][0] : undefined;
  if (corner && wide) moveBlock(members, next ? [next, corner] : [corner], target);
  else moveFile(members, next);
  return target;
}

/** The barrier that the squad is breaking, for as long as that gets anywhere. */
function stillStruck(members: Creep[], assault: Assault): Structure | undefined {
  const { struck } = assault;
  const target = struck && Game.getObjectById(struck.id);
  if (!target || !isPlaced(members, target)) return undefined;
  if (Game.time < struck.time + PATIENCE) return target;
  assault.struck = { id: target.id, hits: target.hits, time: Game.time };
  if (target.hits < struck.hits) return target;
  shun(assault, target.pos);
  return undefined;
}

function shun(assault: Assault, pos: RoomPosition): void {
  assault.shunned = [...assault.shunned.slice(-2), pos];
  assault.struck = undefined;
}

function advance(members: Creep[], assault: Assault): Structure | undefined {
  const held = stillStruck(members, assault);
  if (held) {
    const corner = cornerOf(members);
    if (corner) moveBlock(members, [corner], held);
    else moveFile(members, undefined);
    return held;
  }
  const target = march(members, goalsIn(members[0].room), assault.shunned);
  assault.struck = target && { id: target.id, hits: target.hits, time: Game.time };
  return target;
}

/** Keeps formation as far as the border, where each crosses by itself. */
function retreat(members: Creep[], order: SquadOrder): void {
  const { room } = order;
  const isAtBorder = members.some(({ pos }) => pos.roomName !== room || depth(pos) <= 2);
  const isWhole = members.every(({ hits, hitsMax }) => hits === hitsMax);
  const corner = members.every(({ pos }) => pos.roomName === room) && cornerOf(members);
  // Once the healers keep up, it is safer in formation than in the scramble over the border.
  if (isWhole && corner && order.phase === "retreat") return moveBlock(members, [corner]);
  if (!isAtBorder) return void march(members, members[0].room.find(FIND_EXIT), []);
  for (const member of members) {
    const isOut = member.room.name !== room && depth(member.pos) > 0;
    const healers = members.filter((each) => can(each, HEAL) && each.room === member.room && depth(each.pos) > 0);
    const healer = isOut && member.hits < member.hitsMax && member.pos.findClosestByRange(healers);
    if (healer && !member.pos.isNearTo(healer)) member.moveTo(healer, { range: 1, maxRooms: 1 });
    else leave(member, room);
  }
}

/** One volley is healed away. A wound that deepens although the healers know of it is not. */
function isFailing({ name, hits, hitsMax }: Creep, assault: Assault): boolean {
  const before = assault.hits.get(name) ?? hitsMax;
  return hits < hitsMax * CRIPPLED || (hits < before && before < hitsMax);
}

function updatePhase(members: Creep[], order: SquadOrder, assault: Assault): void {
  if (
    order.phase === "retreat" &&
    Game.time >= assault.restsUntil &&
    members.every(({ hits, hitsMax }) => hits === hitsMax)
  ) {
    order.phase = !members.some(isArmed) || order.retreated > order.retreats ? "left" : "advance";
  }
  if (order.phase !== "advance" || order.retreats === 0) return;
  if (!members.some((member) => isFailing(member, assault)) && members.some(isArmed)) return;
  order.phase = members.some((member) => can(member, HEAL)) ? "retreat" : "left";
  order.retreated++;
  assault.restsUntil = Game.time + REST_TICKS;
  shun(assault, members[0].pos);
}

export function lead(name: string, order: SquadOrder): void {
  const members = order.members.flatMap((member) => Game.creeps[member] ?? []);
  if (members.length === 0) return;
  const assault = assaults.get(name) ?? { shunned: [], hits: new Map(), restsUntil: 0 };
  assaults.set(name, assault);
  updatePhase(members, order, assault);
  assault.hits = new Map(members.map((member) => [member.name, member.hits]));
  let target: Structure | undefined;
  if (order.phase !== "advance") retreat(members, order);
  else if (members.every(({ pos }) => pos.roomName === order.room && depth(pos) > 0))
    target = advance(members, assault);
  else for (const member of members) muster(member, order.room);
  healAll(members);
  strikeAll(members, target);
}

/** Enters the room, and makes way on the border for those behind. */
function muster(member: Creep, room: string): void {
  if (member.room.name !== room) enter(member, room);
  else if (depth(member.pos) < 2) member.moveTo(25, 25, { range: 21, maxRooms: 1 });
}
