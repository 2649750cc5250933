import { INVADER, SOURCE_KEEPER, type World } from "../engine/index.ts";
import { ALL_TILES, groundAt, neighboursOf } from "../engine/terrain.ts";
import type { Snapshot, Thing } from "./schema.ts";
import { addThing, type Setting } from "./things.ts";

const CREDIT = 1000;

/**
 * Rebuilds a snapshot in a fresh world, and returns what had to be left out. Play goes on with the tick after the
 * snapshot's, whose own orders are lost, because Memory has that tick behind it.
 */
export function restore(world: World, snapshot: Snapshot): Thing[] {
  const { room, tick, account, objects, ids } = snapshot;
  Object.assign(world.database.env, { gameTime: tick + 1, home: room });
  replaceRoom(world, snapshot);
  world.bot.configure({ cpu: account.cpu, bucket: account.bucket, gcl: account.gcl, gclProgress: account.gclProgress });
  world.bot.patch({ money: Math.round(account.credits * CREDIT) });

  const setting: Setting = { world, room, tick, userOf: accounts(world, account.name) };
  const localIds = new Map<string, string>();
  const leftOut: Thing[] = [];
  // The controller first, since its level sets what an extension holds.
  const isController = (thing: Thing): number => Number(thing.structureType === "controller");
  for (const thing of objects.toSorted((a, b) => isController(b) - isController(a))) {
    const object = addThing(thing, setting);
    if (object) localIds.set(ids[thing.ref], object._id);
    else leftOut.push(thing);
  }
  world.bot.rawMemory = snapshot.memory.replace(/[0-9a-f]{12,}/g, (id) => localIds.get(id) ?? id);
  return leftOut;
}

/** A room of the stock map keeps its neighbours. Any other gets closed ones, since its exits would match nothing. */
function replaceRoom(world: World, { room, terrain }: Snapshot): void {
  const isStock =
    world.rooms.includes(room) &&
    ALL_TILES.every((tile) => groundAt(terrain, tile) === world.ground({ ...tile, room }));
  world.addRoom(room, { terrain });
  if (isStock) return;
  for (const neighbour of neighboursOf(room)) {
    world.addRoom(neighbour);
    world.closeRoom(neighbour);
  }
}

/** The engine plays its own creeps. Those of other players get an account with no code, and stand still. */
function accounts(world: World, ourName: string): (name: string) => string {
  const known = new Map([
    ["Invader", INVADER],
    ["Source Keeper", SOURCE_KEEPER],
    [ourName, world.bot.id],
  ]);
  return (name) => {
    const isTaken = world.database.collection("users").find({ username: name }).length > 0;
    const id = known.get(name) ?? world.addPlayer(isTaken ? `${name} (live)` : name).id;
    known.set(name, id);
    return id;
  };
}
