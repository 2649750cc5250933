// Whom a squad's members heal and strike.
import { can, least, power, softness } from "./body.ts";
import { bars, isCovered } from "./ground.ts";

const MASS_SHARE = [1, 1, 0.4, 0.1];

/** The damage that a member must expect: what hit it last, or what the creeps in reach can deal. */
function expected(member: Creep): number {
  const blows = member.room.getEventLog().flatMap(({ event, data }) => {
    return event === EVENT_ATTACK && data.targetId === member.id ? [data.damage] : [];
  });
  const threats = member.pos
    .findInRange(FIND_HOSTILE_CREEPS, 3)
    .map((foe) => power(foe, RANGED_ATTACK) + (foe.pos.isNearTo(member) ? power(foe, ATTACK) : 0));
  const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
  return Math.max(sum(blows), sum(threats)) * softness(member);
}

/** Healing counts in the tick of the blow, so healers never rest, and heal whoever is about to be hit. */
export function healAll(members: Creep[]): void {
  const need = new Map(members.map((member) => [member, member.hitsMax - member.hits + expected(member)]));
  for (const healer of members.filter((member) => can(member, HEAL))) {
    const near = members.filter(({ pos }) => pos.isNearTo(healer));
    const patient = least(near, (member) => -(need.get(member) ?? 0)) ?? healer;
    healer.heal(patient);
    need.set(patient, (need.get(patient) ?? 0) - power(healer, HEAL));
  }
}

/** Creeps in the open come first, then bare buildings, then the barrier, alone or with its neighbours. */
function shoot(member: Creep, target: Structure | undefined): void {
  const bare = <T extends Creep | Structure>(things: T[]) =>
    least(
      things.filter((thing) => !isCovered(thing)),
      ({ hits }) => hits,
    );
  const structures = member.pos.findInRange(FIND_HOSTILE_STRUCTURES, 3).filter((each) => each.hits && bars(each));
  const victim = bare(member.pos.findInRange(FIND_HOSTILE_CREEPS, 3)) ?? bare(structures);
  if (victim) return void member.rangedAttack(victim);
  const isAimed = target && member.pos.inRangeTo(target, 3);
  if (isAimed && !member.pos.isNearTo(target)) return void member.rangedAttack(target);
  const mass = structures.reduce((sum, { pos }) => sum + MASS_SHARE[pos.getRangeTo(member)], 0);
  if (isAimed && (mass <= 1 || !structures.some(({ id }) => id === target.id))) member.rangedAttack(target);
  else if (mass > 0) member.rangedMassAttack();
}

export function strikeAll(members: Creep[], target: Structure | undefined): void {
  for (const member of members) {
    if (can(member, RANGED_ATTACK)) shoot(member, target);
    if (!can(member, WORK)) continue;
    const beside = member.pos.findInRange(FIND_HOSTILE_STRUCTURES, 1).filter((structure) => structure.hits);
    const victim = target && member.pos.isNearTo(target) ? target : least(beside, ({ hits }) => hits);
    if (victim) member.dismantle(victim);
  }
}
