// A colony beside a keeper room.

import { priceOf } from "../../deploy/bench/war.ts";
import { stageColony } from "./colony.ts";
import { ask } from "./operator.ts";
import { C, type RoomObject, type World } from "./scenario.ts";

export const KEEPER_ROOM = "W6N4";

/** The keeper room is its only remote, so that the ledger's remote income is that room's. */
export async function stageKeeperColony(world: World): Promise<void> {
  await stageColony(world, "W7N4", { level: 7, storage: 80_000 });
  await ask(world, 'set("authority.remotes", "manual")');
  await approve(world, KEEPER_ROOM, 500);
}

/** Waits until a scout has seen the room. */
export async function approve(world: World, room: string, limit: number): Promise<void> {
  const isTaken = async () =>
    !(await ask(world, `approve("remote-energy:${world.home}:${room}")`)).startsWith("Refused");
  await world.until(async () => world.time % 20 === 0 && (await isTaken()), limit);
}

export interface Outlay {
  /** What the creeps that have been in the room have used up of their price, from their birth until now. */
  bodies(): number;
  /** The energy that has gone into building and mending there. */
  works: number;
  /** Those who did not live out their lives there. */
  lost: string[];
}

/** Follows a room from now on. Quarriers are left out of the cost, as their mineral is left out of the energy. */
export function watchWorkers(world: World, room: string): Outlay {
  const seen = new Map<string, RoomObject>();
  const left = (creep: RoomObject) => (world.get(creep) ? (Number(creep.ageTime) - world.time) / C.CREEP_LIFE_TIME : 0);
  const charged = () => [...seen.values()].filter(({ name }) => !String(name).startsWith("quarrier"));
  const outlay: Outlay = {
    bodies: () => charged().reduce((sum, it) => sum + priceOf(it) * (1 - left(it)), 0),
    works: 0,
    lost: [],
  };
  let before = world.bot.creeps(room);
  world.onTick(() => {
    const dead = before.filter((creep) => !world.get(creep) && Number(creep.ageTime) > world.time + 1);
    outlay.lost.push(...dead.map(({ name }) => String(name)));
    before = world.bot.creeps(room);
    for (const creep of before) seen.set(creep._id, creep);
    for (const { event, data } of world.events(room)) {
      if (event === C.EVENT_BUILD) outlay.works += Number(data?.amount);
      if (event === C.EVENT_REPAIR) outlay.works += Number(data?.energySpent);
    }
  });
  return outlay;
}
