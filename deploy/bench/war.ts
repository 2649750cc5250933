// What a fight costs each side, by the engine's objects and event log.
import { C, type RoomObject, type World } from "../engine/index.ts";

const WEAPONS = ["attack", "ranged_attack", "heal"];
const BARRIERS = ["rampart", "constructedWall"];
/** A colony that keeps these has held. */
export const VITAL = ["spawn", "tower", "storage", "terminal"];

/** The energy that a creep took to spawn and to boost. */
export function priceOf({ body = [] }: RoomObject): number {
  return body.reduce((sum, { type, boost }) => sum + C.BODYPART_COST[type] + (boost ? C.LAB_BOOST_ENERGY : 0), 0);
}

/** Such as "2 creep, 1 rampart". */
export function tally(things: RoomObject[]): string {
  const byType = Map.groupBy(things, ({ type }) => type);
  return [...byType].map(([type, all]) => `${all.length} ${type}`).join(", ");
}

export function isFighter({ body = [] }: RoomObject): boolean {
  return body.some(({ type }) => WEAPONS.includes(type));
}

/** Follows the bot's side of a war from now on, in each room where it has something. */
export class WarLedger {
  /** The bot's structures and creeps that were destroyed, and the foreign creeps that died of wounds. */
  readonly lost: RoomObject[] = [];
  readonly killed: RoomObject[] = [];
  towerEnergy = 0;
  repairEnergy = 0;
  /** The tick in which safe mode was first seen. */
  safeModeAt: number | undefined;
  readonly stop: () => void;
  readonly #world: World;
  readonly #veterans: Set<string>;
  readonly #fighters = new Map<string, number>();
  #before: Map<string, RoomObject>;

  constructor(world: World) {
    this.#world = world;
    this.#veterans = new Set(world.bot.owned("creep").map(({ _id }) => _id));
    this.#before = this.#look();
    this.stop = world.onTick(() => this.#record());
  }

  /** Fighters spawned since the start, with their boosts. */
  get fighterEnergy(): number {
    return [...this.#fighters.values()].reduce((sum, price) => sum + price, 0);
  }

  /** Towers, barrier repairs, fighters, and the price of the buildings and workers that were lost. */
  get spent(): number {
    const price = (thing: RoomObject) => (thing.body ? priceOf(thing) : (C.CONSTRUCTION_COST[thing.type] ?? 0));
    const losses = this.lost.filter(({ _id }) => !this.#fighters.has(_id)).map(price);
    return losses.reduce((sum, each) => sum + each, this.towerEnergy + this.repairEnergy + this.fighterEnergy);
  }

  lostOf(...types: string[]): RoomObject[] {
    return this.lost.filter(({ type }) => types.includes(type));
  }

  #look(): Map<string, RoomObject> {
    const rooms = new Set([this.#world.home, ...this.#world.bot.creeps().map(({ room }) => room)]);
    const objects = [...rooms].flatMap((room) => this.#world.objects({ room }));
    return new Map(objects.map((object) => [object._id, object]));
  }

  #record(): void {
    const world = this.#world;
    for (const room of new Set([...this.#before.values()].map((object) => object.room))) this.#readEvents(room);
    this.#before = this.#look();
    for (const creep of world.bot.owned("creep")) {
      if (isFighter(creep) && !this.#veterans.has(creep._id)) this.#fighters.set(creep._id, priceOf(creep));
    }
    if (Number(world.controller().safeMode) > world.time) this.safeModeAt ??= world.time;
  }

  #readEvents(room: string): void {
    const [events, us] = [this.#world.events(room), this.#world.bot.id];
    const struck = new Set(events.filter(({ event }) => event === C.EVENT_ATTACK).map(({ data }) => data?.targetId));
    for (const { event, objectId, data } of events) {
      const actor = this.#before.get(objectId);
      if (!actor) continue;
      if (event === C.EVENT_OBJECT_DESTROYED) {
        const isOfAge = Number(actor.ageTime) <= this.#world.time;
        if (struck.has(objectId) && !isOfAge) (actor.user && actor.user !== us ? this.killed : this.lost).push(actor);
      } else if (actor.user === us && actor.type === "tower") this.towerEnergy += C.TOWER_ENERGY_COST;
      else if (actor.user === us && event === C.EVENT_REPAIR) {
        const target = this.#before.get(String(data?.targetId));
        if (BARRIERS.includes(target?.type ?? "")) this.repairEnergy += Number(data?.energySpent);
      }
    }
  }
}
