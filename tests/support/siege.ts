// A grown colony at work, and what the engine says of a fight in it.
import { type FortressOptions, stageFortress } from "../../deploy/bench/fortress.ts";
import { stageColony, type StagedOptions } from "./colony.ts";
import { C, type Checkpoint, type Place, range, type RoomObject, World } from "./scenario.ts";

export { besiege, type Siege } from "../../deploy/bench/siege.ts";
export { VITAL, WarLedger } from "../../deploy/bench/war.ts";
export { stageFortress };

/** A finished base with its crew at work, to be resumed once for each attacker. */
export async function fortress(
  room: string,
  { map, ...options }: FortressOptions & { map?: string },
): Promise<Checkpoint> {
  const world = await World.create({ map });
  await stageFortress(world, room, options);
  await world.close();
  return world.save();
}

/** Stages a colony, and plays until its sources and its spawns are served. */
export async function workingColony(room: string, options: StagedOptions): Promise<Checkpoint> {
  const world = await World.create();
  await stageColony(world, room, options);
  const isStaffed = () => world.bot.creeps().length >= 4 && world.bot.owned("spawn").every(({ spawning }) => !spawning);
  await world.until(isStaffed, { limit: 900, eachTick: () => world.fillEnergy() });
  await world.close();
  return world.save();
}

/** Free tiles just inside the exit that lies nearest the first spawn, and from which it can be walked to. */
export function entrance(world: World, room: string = world.home): Place[] {
  const [spawn] = world.bot.owned("spawn", room);
  const depth = ({ x, y }: Place) => Math.min(x, y, 49 - x, 49 - y);
  const isExit = (tile: Place) => depth(tile) === 0 && world.ground({ ...tile, room }) !== "wall";
  const border = Array.from({ length: 50 }, (_, at) =>
    [0, 49].flatMap((edge) => [
      { x: at, y: edge },
      { x: edge, y: at },
    ]),
  );
  const [exit] = border
    .flat()
    .filter(isExit)
    .toSorted((a, b) => range(a, spawn) - range(b, spawn));
  return world.freeTiles({ ...exit, room }).filter((tile) => depth(tile) <= 2);
}

export interface Volley {
  time: number;
  /** One id for each tower that fired. */
  targets: string[];
  /** The hits that the first target lost in that tick, healing included. */
  loss: number;
}

export interface Fight {
  volleys: Volley[];
  /** Blows and shots of the bot's creeps, and those of them that came from a rampart. */
  blows: number;
  coveredBlows: number;
  /** The types of the bot's structures, and the roles of its creeps, that were destroyed. */
  lost: string[];
  /** The ids of the foreign creeps that died of wounds. */
  killed: string[];
}

/** Follows the fighting in a room from now on, by the engine's event log. */
export function watchFight(world: World, room: string = world.home): Fight {
  const fight: Fight = { volleys: [], blows: 0, coveredBlows: 0, lost: [], killed: [] };
  const look = () => new Map(world.objects({ room }).map((object) => [object._id, object]));
  let before = look();
  world.onTick(() => {
    const [now, events] = [look(), world.events(room)];
    const strikes = events.filter(
      ({ event, data }) => event === C.EVENT_ATTACK && data?.attackType !== C.EVENT_ATTACK_TYPE_HIT_BACK,
    );
    const targets: string[] = [];
    for (const { objectId, data } of strikes) {
      const striker = before.get(objectId);
      if (striker?.user !== world.bot.id) continue;
      if (striker.type === "tower") targets.push(String(data?.targetId));
      else countBlow(fight, striker, [...before.values()]);
    }
    const hits = (objects: typeof now) => Number(objects.get(targets[0])?.hits ?? 0);
    if (targets.length > 0) fight.volleys.push({ time: world.time - 1, targets, loss: hits(before) - hits(now) });
    for (const { objectId } of events.filter(({ event }) => event === C.EVENT_OBJECT_DESTROYED)) {
      const dead = before.get(objectId);
      if (!dead || !strikes.some(({ data }) => data?.targetId === objectId)) continue;
      if (dead.user && dead.user !== world.bot.id) fight.killed.push(objectId);
      else fight.lost.push(dead.type === "creep" ? String(dead.name).split("-")[0] : dead.type);
    }
    before = now;
  });
  return fight;
}

function countBlow(fight: Fight, creep: RoomObject, objects: RoomObject[]): void {
  fight.blows++;
  if (objects.some((object) => object.type === "rampart" && range(object, creep) === 0)) fight.coveredBlows++;
}

/** The rooms other than colonies in which the bot harvested in the last tick. */
export function minedRemotes(world: World): string[] {
  const rooms = new Set(world.bot.creeps().map(({ room }) => room));
  const isMined = (room: string) => world.events(room).some(({ event }) => event === C.EVENT_HARVEST);
  return [...rooms].filter((room) => !world.objects({ room, type: "controller" })[0]?.user && isMined(room));
}

/** Stages a colony, and plays until it works a remote. Its spawns are filled meanwhile, which saves time. */
export async function remoteColony(room: string, level: number): Promise<Checkpoint> {
  const world = await World.create();
  await stageColony(world, room, { level });
  await world.until(() => minedRemotes(world).length > 0, { limit: 2000, eachTick: () => world.fillEnergy() });
  await world.close();
  return world.save();
}
