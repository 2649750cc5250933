// A finished base that is ready for war.
import { C, type World } from "../engine/index.ts";
import { stageColony } from "../plan/colony.ts";

export interface FortressOptions {
  level: number;
  /** The default is the bot's own target at that level. */
  rampartHits?: number;
  /** Units of each of the highest war boosts in the terminal: 3,000 by default. */
  warStock?: number;
  /** Safe modes that the controller has left: none by default. */
  safeModes?: number;
  /** Energy in the Storage: 300,000 by default. */
  storage?: number;
}

/** For ATTACK, RANGED_ATTACK, HEAL, TOUGH, MOVE and repairing. */
const WAR_BOOSTS = ["XUH2O", "XKHO2", "XLHO2", "XGHO2", "XZHO2", "XLH2O"];
const TERMINAL_ENERGY = 30_000;
const WARM_TICKS = 1000;

/** Stages the bot's own plan of a room, and plays until its crew is at work. Spawning is free meanwhile. */
export async function stageFortress(world: World, room: string, options: FortressOptions): Promise<void> {
  const { warStock = 3000, safeModes = 0, storage = 300_000, ...colony } = options;
  await stageColony(world, room, { ...colony, storage });
  world.patch(world.controller(room), { safeModeAvailable: safeModes });
  const boosts = Object.fromEntries(WAR_BOOSTS.map((boost) => [boost, warStock]));
  world.patch(world.bot.owned("terminal", room), { store: { energy: TERMINAL_ENERGY, ...boosts } });
  world.patch(world.bot.owned("lab", room), { store: { energy: C.LAB_ENERGY_CAPACITY } });
  const isStaffed = () =>
    world.bot.creeps(room).length >= 4 && world.bot.owned("spawn", room).every(({ spawning }) => !spawning);
  for (let tick = 0; tick < WARM_TICKS && !isStaffed(); tick++) await world.run(1, () => world.fillEnergy(room));
}
