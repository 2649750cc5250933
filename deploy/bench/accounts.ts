// Every unit of energy and every tick of spawn time, as the engine saw them.
import { C, type RoomObject, type World } from "../engine/index.ts";
import type { RoomEvent } from "../engine/types.ts";
import { priceOf } from "./war.ts";

/** Sums by the words that name them. */
type Sums = Map<string, number>;

export interface Period {
  ticks: number;
  harvested: number;
  /** Adds up to the harvest. */
  energy: Sums;
  /** Ticks, by the role that was being spawned. */
  spawning: Sums;
}

function add(sums: Sums, name: string, amount: number): void {
  sums.set(name, (sums.get(name) ?? 0) + amount);
}

function energyIn(object: RoomObject): number {
  return object.type === "energy" ? (object.energy ?? 0) : (object.store?.energy ?? 0);
}

function roleOf(name: unknown): string {
  return `${String(name).split("-")[0]}s`;
}

/** Watches the bot from now on, in a world where nobody else has energy. */
export class Accounts {
  readonly #world: World;
  /** The tick of each creep's death by age. */
  readonly #lives = new Map<string, number>();
  readonly #lastMade = new Map<string, string | undefined>();
  #period: Period = { ticks: 0, harvested: 0, energy: new Map(), spawning: new Map() };
  #stock: number;

  constructor(world: World) {
    this.#world = world;
    this.#stock = this.#readStock();
    world.onTick(() => this.#observe());
  }

  /** Ends a period, and begins the next. */
  close(): Period {
    const [period, stock] = [this.#period, this.#readStock()];
    add(period.energy, "added to the stock", stock - this.#stock);
    const explained = [...period.energy.values()].reduce((sum, amount) => sum + amount, 0);
    // Tombstones and a spawn's own trickle give energy, so this can be less than nothing.
    add(period.energy, "all else", period.harvested - explained);
    [this.#period, this.#stock] = [{ ticks: 0, harvested: 0, energy: new Map(), spawning: new Map() }, stock];
    return period;
  }

  #readStock(): number {
    const stores = this.#world.database.objects.find({ type: { $nin: ["source", "terminal"] } });
    const terminals = this.#world.bot.owned("terminal");
    return [...stores, ...terminals].reduce((sum, object) => sum + energyIn(object), 0);
  }

  #observe(): void {
    const { objects } = this.#world.database;
    const ours = objects.find({ user: this.#world.bot.id });
    const renewed = ours.filter((object) => object.type === "creep" && this.#observeCreep(object));
    for (const spawn of ours.filter(({ type }) => type === "spawn")) {
      const guest = renewed.find(({ room }) => room === spawn.room);
      this.#observeSpawn(spawn, guest);
    }
    for (const room of new Set(ours.map((object) => object.room))) {
      for (const event of this.#world.events(room)) this.#observeEvent(event);
    }
    for (const pile of objects.find({ type: "energy" })) {
      const where = pile.room === this.#world.home ? "at home" : "abroad";
      add(this.#period.energy, `decay ${where}`, Math.ceil(energyIn(pile) / C.ENERGY_DECAY));
    }
    this.#period.ticks++;
  }

  #observeSpawn({ _id, spawning }: RoomObject, guest?: RoomObject): void {
    // A spawn shows as free after the last tick of a body.
    const name = (spawning as { name?: string } | null | undefined)?.name;
    const made = name ?? this.#lastMade.get(_id);
    this.#lastMade.set(_id, name);
    add(this.#period.spawning, made ? roleOf(made) : guest ? `renewing ${roleOf(guest.name)}` : "nothing", 1);
  }

  /** Pays for a newborn or a renewal, and tells whether it was the latter. */
  #observeCreep(creep: RoomObject): boolean {
    const [{ _id, body = [] }, dies] = [creep, Number(creep.ageTime ?? Infinity)];
    const before = this.#lives.get(_id);
    this.#lives.set(_id, dies);
    if (before !== undefined && dies <= before) return false;
    const price = priceOf(creep);
    const renewal = Math.ceil((C.SPAWN_RENEW_RATIO * price) / C.CREEP_SPAWN_TIME / body.length);
    add(this.#period.energy, `bodies of ${roleOf(creep.name)}`, before === undefined ? price : renewal);
    return before !== undefined;
  }

  #observeEvent({ event, data = {} }: RoomEvent): void {
    const [{ energy }, amount] = [this.#period, Number(data.energySpent ?? data.amount)];
    if (event === C.EVENT_UPGRADE_CONTROLLER) add(energy, "the controller", amount);
    else if (event === C.EVENT_BUILD) add(energy, `building: ${data.structureType}`, amount);
    else if (event === C.EVENT_REPAIR) add(energy, `repair: ${this.#typeOf(data.targetId)}`, amount);
    else if (event === C.EVENT_HARVEST && this.#typeOf(data.targetId) === "source") this.#period.harvested += amount;
  }

  #typeOf(id: unknown): string | undefined {
    return this.#world.database.objects.get(String(id))?.type;
  }
}
