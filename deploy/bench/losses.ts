// Where growth and intents went. All of it is read from the engine, so that it holds for any bot.
import { C, type RoomObject, type World } from "../engine/index.ts";
import type { RoomEvent } from "../engine/types.ts";
import type { Figure } from "./case.ts";

/** The event that shows each of these intents to have worked. */
const WORK_EVENTS: Record<string, string> = {
  harvest: "EVENT_HARVEST",
  build: "EVENT_BUILD",
  repair: "EVENT_REPAIR",
  upgradeController: "EVENT_UPGRADE_CONTROLLER",
};

class Share {
  #part = 0;
  #whole = 0;

  add(isPart: boolean, weight: number = 1): void {
    this.#whole += weight;
    if (isPart) this.#part += weight;
  }

  get percent(): number | null {
    return this.#whole > 0 ? (100 * this.#part) / this.#whole : null;
  }
}

function partsOf({ body = [] }: RoomObject, type: string): number {
  return body.filter((part) => part.type === type).length;
}

/** Undefined for an intent that leaves no trace to judge it by. */
function hasWorked(action: string, id: string, events: RoomEvent[], hasMoved: boolean): boolean | undefined {
  const did = (name: string) => events.some(({ event, objectId }) => event === C[name] && objectId === id);
  if (action === "move") return hasMoved;
  if (action === "transfer") return did("EVENT_TRANSFER");
  if (action === "withdraw")
    return events.some(({ event, data }) => event === C.EVENT_TRANSFER && data?.targetId === id);
  return WORK_EVENTS[action] ? did(WORK_EVENTS[action]) : undefined;
}

/** Watches a world from now until `stop`. */
export class Losses {
  readonly #world: World;
  readonly #unhook: () => void;
  readonly #sums = { ticks: 0, harvested: 0, harvestedAtHome: 0, offered: 0, decayed: 0 };
  readonly #idleSpawns = new Share();
  readonly #emptyHaulers = new Share();
  readonly #standingHaulers = new Share();
  readonly #idleWork = new Share();
  readonly #vainIntents = new Share();
  #places = new Map<string, string>();

  constructor(world: World) {
    this.#world = world;
    this.#unhook = world.onTick(() => this.#observe());
  }

  stop(): Figure[] {
    this.#unhook();
    const { ticks, harvested, harvestedAtHome, offered, decayed } = this.#sums;
    const share = (key: string, label: string, value: number | null): Figure => ({ key, label, value, unit: "%" });
    return [
      { key: "harvested", label: "Energy harvested", value: harvested / ticks, unit: "a tick" },
      { key: "decayed", label: "Energy decayed", value: decayed / ticks, unit: "a tick" },
      share("unharvested", "Home sources unharvested", Math.max(0, 100 * (1 - harvestedAtHome / offered))),
      share("spawnIdle", "Spawns idle", this.#idleSpawns.percent),
      share("haulersEmpty", "Haulers empty", this.#emptyHaulers.percent),
      share("haulersStanding", "Haulers standing", this.#standingHaulers.percent),
      share("workIdle", "WORK parts idle", this.#idleWork.percent),
      share("vainIntents", "Intents that changed nothing", this.#vainIntents.percent),
    ];
  }

  #observe(): void {
    // Straight from the database, since copies of every creep in every tick would slow the race.
    const { objects } = this.#world.database;
    const user = this.#world.bot.id;
    const creeps = objects.find({ user, type: "creep" }).filter(({ spawning }) => !spawning);
    const places = new Map(creeps.map(({ _id, room, x, y }) => [_id, `${room} ${x} ${y}`]));
    for (const [room, present] of Map.groupBy(creeps, (creep) => creep.room)) {
      const events = this.#world.events(room);
      this.#observeEnergy(room, events);
      for (const creep of present)
        this.#observeCreep(creep, events, this.#places.get(creep._id) !== places.get(creep._id));
    }
    this.#places = places;
    for (const { _id, room, spawning } of objects.find({ user, type: "spawn" }))
      this.#idleSpawns.add(!spawning && !this.#world.bot.intents[room]?.[_id]?.renewCreep);
    const sources = objects.find({ room: this.#world.home, type: "source" }).length;
    this.#sums.offered += (sources * C.SOURCE_ENERGY_CAPACITY) / C.ENERGY_REGEN_TIME;
    this.#sums.ticks++;
  }

  #observeEnergy(room: string, events: RoomEvent[]): void {
    const { objects } = this.#world.database;
    for (const { event, data } of events) {
      if (event !== C.EVENT_HARVEST || objects.get(String(data?.targetId))?.type !== "source") continue;
      this.#sums.harvested += Number(data?.amount);
      if (room === this.#world.home) this.#sums.harvestedAtHome += Number(data?.amount);
    }
    for (const { energy = 0 } of objects.find({ room, type: "energy" }))
      this.#sums.decayed += Math.ceil(energy / C.ENERGY_DECAY);
  }

  #observeCreep(creep: RoomObject, events: RoomEvent[], hasMoved: boolean): void {
    const [work, carry] = [partsOf(creep, "work"), partsOf(creep, "carry")];
    const worked = (action: string) => hasWorked(action, creep._id, events, hasMoved);
    this.#idleWork.add(!Object.keys(WORK_EVENTS).some(worked), work);
    if (work === 0) {
      this.#emptyHaulers.add(!Object.values(creep.store ?? {}).some(Boolean), carry);
      this.#standingHaulers.add(!hasMoved, carry);
    }
    for (const outcome of Object.keys(this.#world.bot.intents[creep.room]?.[creep._id] ?? {}).map(worked)) {
      if (outcome !== undefined) this.#vainIntents.add(!outcome);
    }
  }
}
