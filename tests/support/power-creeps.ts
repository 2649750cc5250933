// Power creeps of the bot's account.
import { C, type RoomObject, type World } from "./scenario.ts";

export interface Operator {
  _id: string;
  name: string;
  level: number;
  powers: Record<number, { level: number }>;
}

const collection = (world: World) => world.database.collection("users.power_creeps");

/** Those of the account, spawned or not. */
export const operators = (world: World) => collection(world).find({ user: world.bot.id }) as unknown as Operator[];

export const living = (world: World, name: string): RoomObject | undefined =>
  world.objects({ type: "powerCreep", name })[0];

export const setPowerLevel = (world: World, level: number): void => world.bot.patch({ power: 1000 * level ** 2 });

/** An operator that can be spawned, with these levels by the names of `PWR_*`. */
export function addOperator(world: World, name: string, levels: Record<string, number>, fields = {}): void {
  const ids = C as unknown as Record<string, number>;
  const powers = Object.fromEntries(Object.entries(levels).map(([power, level]) => [ids[`PWR_${power}`], { level }]));
  const level = Object.values(levels).reduce((sum, each) => sum + each, 0);
  const body = { hitsMax: 1000 * (level + 1), store: {}, storeCapacity: 100 * (level + 1) };
  collection(world).insert({
    name,
    className: "operator",
    user: world.bot.id,
    level,
    powers,
    spawnCooldownTime: 0,
    ...body,
    ...fields,
  });
}

/** The level of the power in effect on an object, or 0. */
export function effectOn(world: World, object: RoomObject): number {
  const effects = Object.values(world.get(object)?.effects ?? {}) as { level: number; endTime: number }[];
  return effects.find(({ endTime }) => endTime > world.time)?.level ?? 0;
}
