// A colony with a remote, and what a cheap creep of another player costs it.
import type { AttackerName } from "../../deploy/engine/attackers/roster.ts";
import { stageColony } from "./colony.ts";
import { crew } from "./crew.ts";
import { ask } from "./operator.ts";
import { remotes } from "./outside.ts";
import { C, type Checkpoint, type Hostile, range, type RoomObject, World } from "./scenario.ts";

/** Plays a staged colony, with free spawning, until its one remote is reserved and all its sources bring loads. */
export async function settledRemote(
  home: string,
  level: number,
  map?: string,
): Promise<{ checkpoint: Checkpoint; room: string }> {
  const world = await World.create({ map });
  await stageColony(world, home, { level });
  await ask(world, 'set("remotes.rooms", 1)');
  await ask(world, 'set("remotes.range", 1)');
  const isSettled = () => {
    const sources = remotes(world);
    const isActive = sources.length > 0 && sources.every(({ lifecycle }) => lifecycle === "active");
    return (
      isActive && world.controller(sources[0].room).reservation && crew(world, "harvester", sources[0].room).length > 0
    );
  };
  await world.until(isSettled, { limit: 2500, eachTick: () => world.fillEnergy() });
  await world.close();
  return { checkpoint: world.save(), room: remotes(world)[0].room };
}

export interface Toll {
  /** The energy that the bot harvested in the room, and that strangers gained there. */
  harvested: number;
  stolen: number;
  trampled: number;
  /** The energy that had been built into each of those sites. */
  wasted: number[];
}

/** Follows a room from now on. */
export function watchToll(world: World, room: string): Toll {
  const toll: Toll = { harvested: 0, stolen: 0, trampled: 0, wasted: [] };
  const strangers = () => world.objects({ room, type: "creep" }).filter(({ user }) => user !== world.bot.id);
  const look = () => ({ sites: world.bot.owned("constructionSite", room), strangers: strangers() });
  const load = (creep: RoomObject | undefined) => creep?.store?.energy ?? 0;
  let before = look();
  world.onTick(() => {
    const harvests = world.events(room).filter(({ event }) => event === C.EVENT_HARVEST);
    for (const { data } of harvests) toll.harvested += Number(data?.amount);
    for (const creep of before.strangers) toll.stolen += Math.max(0, load(world.get(creep)) - load(creep));
    // A creep that is shot on a site's tile leaves its tombstone there.
    const treaders = [...strangers(), ...world.objects({ room, type: "tombstone", deathTime: world.time - 1 })];
    const gone = before.sites.filter((site) => !world.get(site) && treaders.some((it) => range(it, site) === 0));
    toll.trampled += gone.length;
    toll.wasted.push(...gone.map(({ progress = 0 }) => progress));
    before = look();
  });
  return toll;
}

/** The ticks that a nuisance's owner takes to spawn the next and walk it over. */
const REPLACEMENT_TICKS = 200;

/** Keeps a nuisance in a room: each that dies is replaced. The loiterer parks far from the sources. Returns all that were sent. */
export function harass(world: World, hostile: Hostile, name: AttackerName, room: string): RoomObject[] {
  const sent: RoomObject[] = [];
  let due = world.time;
  const replace = () => {
    if (sent.some((creep) => world.get(creep))) due = world.time + REPLACEMENT_TICKS;
    if (world.time < due) return;
    const [creep] = hostile.launch(name, { room });
    if (name === "loiterer") world.patch(creep, parkingPlace(world, room));
    sent.push(creep);
    due = world.time + REPLACEMENT_TICKS;
  };
  replace();
  world.onTick(replace);
  return sent;
}

function parkingPlace(world: World, room: string): { x: number; y: number } {
  const work = [...world.sources(room), ...world.bot.creeps(room)];
  const gap = (tile: { x: number; y: number }) => Math.min(...work.map((it) => range(it, tile)));
  const inside = world.freeTiles({ room, x: 25, y: 25 }).filter((tile) => range(tile, { x: 25, y: 25 }) < 22);
  const [{ x, y }] = inside.toSorted((a, b) => gap(b) - gap(a));
  return { x, y };
}
