// The game's own invaders, cores and deposits, brought when a scenario wants them and not by the wall clock.
import { C } from "./official/constants.ts";
import type { Fields } from "./storage/documents.ts";
import { ALL_TILES, around, isEdge, range } from "./terrain.ts";
import { INVADER, type RoomObject, type Tile } from "./types.ts";
import type { World } from "./world.ts";

/** The backend looks for raids every five minutes, which is about this many ticks on an official shard. */
const RAID_CHECK_TICKS = 100;
/** The backend's mark for "raid this room, whatever was harvested". */
const RAID_NOW = 1;

export interface Raid {
  time: number;
  room: string;
  creeps: RoomObject[];
}

/** The backend raids only sectors that have a stronghold, so one stands in while its job runs. */
async function generateRaids(world: World, rooms: string[]): Promise<Raid[]> {
  const invaders = (room: string) => world.objects({ room, type: "creep", user: INVADER });
  const calm = rooms.filter((room) => invaders(room).length === 0);
  const standIns = calm.map((room) =>
    world.database.objects.insert({ type: "invaderCore", level: 1, room, x: 0, y: 0 }),
  );
  await world.cron("genInvaders").finally(() => world.remove(standIns));
  return calm
    .map((room) => ({ time: world.time, room, creeps: invaders(room) }))
    .filter(({ creeps }) => creeps.length > 0);
}

/** Sends one raid now. The backend chooses its exit, size, bodies and boosts. Returns its creeps. */
export async function raid(world: World, room: string = world.home): Promise<RoomObject[]> {
  const rooms = world.database.collection("rooms");
  const invaderGoal = rooms.get(room)?.invaderGoal ?? null;
  rooms.update(room, { $set: { invaderGoal: RAID_NOW } });
  const [sent] = await generateRaids(world, [room]);
  if (sent) return sent.creeps;
  rooms.update(room, { $set: { invaderGoal } });
  throw new Error(`No raid can enter ${room}: invaders are there, or each exit leads to a claimed or reserved room.`);
}

/** From now on, harvesting brings raids as in the game. Returns a list to which each is added. */
export function enableRaids(world: World): Raid[] {
  const raids: Raid[] = [];
  world.onTick(async () => {
    if (world.time % RAID_CHECK_TICKS !== 0) return;
    const harvested = world.objects({ type: "source", invaderHarvested: { $gt: 0 } }).map(({ room }) => room);
    raids.push(...(await generateRaids(world, [...new Set(harvested)])));
  });
  return raids;
}

/** A lesser core, as a stronghold plants them. The engine has it reserve the controller until it collapses. */
export function addInvaderCore(world: World, room: string, { lifetime = C.STRONGHOLD_DECAY_TICKS } = {}): RoomObject {
  const controller = world.controller(room);
  const [place] = world.freeTiles(controller).filter((tile) => range(tile, controller) > 2);
  const [effect, hits] = [C.EFFECT_COLLAPSE_TIMER, C.INVADER_CORE_HITS];
  const effects = [{ effect, power: effect, endTime: world.time + lifetime, duration: lifetime }];
  return world.add("invaderCore", place, { user: INVADER, level: 0, hits, hitsMax: hits, effects });
}

/** A stronghold of level 1 to 5, laid out by the backend. Its towers and ramparts rise after `deployIn` ticks. */
export async function addStronghold(world: World, room: string, { level = 1, deployIn = 1 } = {}): Promise<RoomObject> {
  type Strongholds = { spawnStronghold(room: string, options: Fields): Promise<unknown> };
  const strongholds = await world.backend<Strongholds>("strongholds");
  await strongholds.spawnStronghold(room, { templateName: `bunker${level}`, deployTime: deployIn });
  return world.objects({ room, type: "invaderCore" })[0];
}

export interface DepositOptions {
  type?: string;
  /** What has been taken from it, which sets its cooldown. */
  harvested?: number;
  decayIn?: number;
  /** The default is the wall tile nearest the room's middle that can be reached from an exit. */
  at?: Tile;
}

export function addDeposit(world: World, room: string, options: DepositOptions = {}): RoomObject {
  const { type = "silicon", harvested = 0, decayIn = C.DEPOSIT_DECAY_TIME, at = depositTile(world, room) } = options;
  return world.add("deposit", { ...at, room }, { depositType: type, harvested, decayTime: world.time + decayIn });
}

/** A power bank, by default where a deposit would lie. */
export function addPowerBank(
  world: World,
  room: string,
  { power = 3000, hits = C.POWER_BANK_HITS, decayIn = C.POWER_BANK_DECAY, at = depositTile(world, room) } = {},
): RoomObject {
  const fields = { store: { power }, hits, hitsMax: C.POWER_BANK_HITS, decayTime: world.time + decayIn };
  return world.add("powerBank", { ...at, room }, fields);
}

function depositTile(world: World, room: string): Tile {
  const middle = { x: 25, y: 25 };
  const isWall = (tile: Tile) => world.ground({ ...tile, room }) === "wall";
  const exit = ALL_TILES.find((tile) => isEdge(tile) && !isWall(tile)) ?? middle;
  const walls = world.freeTiles({ ...exit, room }).flatMap((tile) => around(tile, 1).filter(isWall));
  const [nearest] = walls.toSorted((a, b) => range(a, middle) - range(b, middle));
  if (!nearest) throw new Error(`${room} has no wall for a deposit to lie in. Give it a tile with \`at\`.`);
  return nearest;
}
