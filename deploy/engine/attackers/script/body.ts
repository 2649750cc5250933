const ACTIONS = {
  attack: ["attack", ATTACK_POWER],
  ranged_attack: ["rangedAttack", RANGED_ATTACK_POWER],
  work: ["dismantle", DISMANTLE_POWER],
  heal: ["heal", HEAL_POWER],
} as const;

export function can(creep: Creep, part: BodyPartConstant): boolean {
  return creep.getActiveBodyparts(part) > 0;
}

export function isFighter(creep: Creep): boolean {
  return can(creep, ATTACK) || can(creep, RANGED_ATTACK);
}

export function isArmed(creep: Creep): boolean {
  return isFighter(creep) || can(creep, WORK);
}

export function reach(creep: Creep): number {
  return can(creep, ATTACK) || can(creep, WORK) ? 1 : 3;
}

/** The hits that the parts of a type deal or heal in a tick, with their boosts. */
export function power(creep: Creep, type: keyof typeof ACTIONS): number {
  const [action, each] = ACTIONS[type];
  const boosts: Record<string, Record<string, number>> = BOOSTS[type];
  const parts = creep.body.filter((part) => part.type === type && part.hits > 0);
  return parts.reduce((sum, { boost }) => sum + each * (boosts[boost ?? ""]?.[action] ?? 1), 0);
}

/** The share of a blow that gets through the foremost living part. */
export function softness(creep: Creep): number {
  const front = creep.body.find((part) => part.hits > 0);
  const boosts: Record<string, { damage: number }> = BOOSTS.tough;
  return boosts[front?.boost ?? ""]?.damage ?? 1;
}

export function least<T>(items: T[], measure: (item: T) => number): T | undefined {
  return items.map((item) => ({ item, size: measure(item) })).sort((a, b) => a.size - b.size)[0]?.item;
}
