// One attacker against the bot's first colony, played to its end.
import type { AttackerName } from "../engine/attackers/roster.ts";
import type { LaunchOptions } from "../engine/hostile.ts";
import { C, Hostile, type World } from "../engine/index.ts";
import { priceOf, VITAL, WarLedger } from "./war.ts";

export interface Siege {
  /** `fell`: a spawn, a tower, the Storage or the terminal was lost. `outlasted`: the time ran out first. */
  outcome: "killed" | "left" | "outlasted" | "safe mode" | "fell";
  ticks: number;
  ours: WarLedger;
  /** The energy of the attacker's bodies and boosting, and the units of its boosts. */
  theirs: { spent: number; boosts: number };
}

export interface SiegeOptions extends Omit<LaunchOptions, "room"> {
  /** The default is a creep's life. */
  ticks?: number;
  /** Runs the ticks in place of the world, such as with a progress bar. */
  play?: (ticks: number, done: () => boolean) => Promise<unknown>;
}

export async function besiege(world: World, attacker: AttackerName, options: SiegeOptions = {}): Promise<Siege> {
  const { ticks = C.CREEP_LIFE_TIME, play = (limit, done) => world.until(done, limit), ...launch } = options;
  const [start, hostile] = [world.time, new Hostile(world)];
  const creeps = hostile.launch(attacker, launch);
  const ours = new WarLedger(world);
  const ending = (): Siege["outcome"] | undefined => {
    if (ours.lostOf(...VITAL).length > 0) return "fell";
    if (ours.safeModeAt !== undefined) return "safe mode";
    if (creeps.every((creep) => !world.get(creep))) return ours.killed.length > 0 ? "killed" : "outlasted";
    if (hostile.hasLeft(creeps[0])) return "left";
    return world.time - start >= ticks ? "outlasted" : undefined;
  };
  await play(ticks, () => ending() !== undefined);
  ours.stop();
  const [error] = hostile.player.errors;
  if (error) throw new Error(`The attacker's script failed in tick ${error.time}: ${error.text}`);
  const spent = creeps.reduce((sum, creep) => sum + priceOf(creep), 0);
  const boosts = creeps.flatMap(({ body = [] }) => body.filter(({ boost }) => boost)).length * C.LAB_BOOST_MINERAL;
  return { outcome: ending() ?? "outlasted", ticks: world.time - start, ours, theirs: { spent, boosts } };
}
