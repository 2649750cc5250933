// The attackers that players send, with the bodies that they give them.
import type { Order } from "./orders.ts";

export interface Attacker {
  /** One body for each creep, the leader first. */
  plain: string[];
  /** With the highest boosts, for those that are worth them. */
  boosted?: string[];
  /** Without one the creeps besiege the room as a squad. */
  task?: Order["task"];
}

const T3 = { tough: "XGHO2", work: "XZH2O", ranged_attack: "XKHO2", heal: "XLHO2", move: "XZHO2" };

/** Gives every part of each body its highest boost. */
function boosted(...bodies: string[]): string[] {
  return bodies.map((body) => body.replaceAll(/[a-z_]+/g, (part) => `${part}:${T3[part as keyof typeof T3]}`));
}

const times = (count: number, body: string): string[] => Array.from({ length: count }, () => body);

const PLAIN_HEALER = "25 move, 25 heal";

const ROSTER = {
  duo: {
    plain: ["25 work, 25 move", PLAIN_HEALER],
    boosted: boosted("10 tough, 30 work, 10 move", "10 tough, 30 heal, 10 move"),
  },
  rangedQuad: {
    plain: times(4, "12 ranged_attack, 25 move, 13 heal"),
    boosted: boosted(...times(4, "5 tough, 15 ranged_attack, 10 move, 20 heal")),
  },
  breachingQuad: {
    plain: [...times(2, "22 work, 3 ranged_attack, 25 move"), ...times(2, PLAIN_HEALER)],
    boosted: boosted(...times(2, "35 work, 5 ranged_attack, 10 move"), ...times(2, "10 move, 40 heal")),
  },
  drainer: { task: "drain", plain: [PLAIN_HEALER], boosted: boosted("10 tough, 10 move, 30 heal") },
  kiter: { task: "kite", plain: ["5 ranged_attack, 6 move, heal"] },
  thief: { task: "steal", plain: ["10 carry, 10 move"] },
  stamper: { task: "stamp", plain: ["move"] },
  claimer: { task: "usurp", plain: ["4 claim, 4 move"] },
  loiterer: { task: "stand", plain: ["attack, move"] },
} satisfies Record<string, Attacker>;

export type AttackerName = keyof typeof ROSTER;
export const ATTACKERS: Record<AttackerName, Attacker> = ROSTER;
