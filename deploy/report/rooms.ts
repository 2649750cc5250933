import type { RoomObject, World } from "../engine/index.ts";
import type { User } from "../engine/types.ts";
import type { Gauge, Milestone, RoomRecord, Thing } from "./data.ts";
import { identify, measure } from "./things.ts";
import { TrackWriter } from "./track.ts";

/** Gauges that change on most ticks. Late in a long run they are sampled; the rest, moves too, are always exact. */
const BUSY_GAUGES = new Set<Gauge>(["action", "energy", "cargo", "progress"]);
/** Each time that this many ticks have passed, the samples are one tick further apart. */
const TICKS_PER_STRIDE = 3000;
const LONGEST_STRIDE = 20;

interface Stay {
  thing: Thing;
  writers: Partial<Record<Gauge, TrackWriter>>;
  /** The state whose gauges were last written in full. The harness replaces an object when it changes. */
  written?: RoomObject;
  level: number;
}

interface Room {
  record: RoomRecord;
  stays: Map<string, Stay>;
}

/** Records each room from the tick on which the bot first has something in it. */
export class RoomRecorder {
  readonly milestones: Milestone[] = [];
  readonly #world: World;
  readonly #from: number;
  readonly #rooms = new Map<string, Room>();
  readonly #creeps = new Set<string>();

  constructor(world: World, from: number) {
    this.#world = world;
    this.#from = from;
  }

  get creepCount(): number {
    return this.#creeps.size;
  }

  rooms(): RoomRecord[] {
    return [...this.#rooms.values()].map(({ record }) => record);
  }

  /** Records one tick, and returns the objects of all recorded rooms. */
  observe(tick: number): RoomObject[] {
    const { database, bot } = this.#world;
    for (const { room: name, type, _id } of database.objects.find({ user: bot.id })) {
      if (type === "creep") this.#creeps.add(_id);
      if (this.#rooms.has(name)) continue;
      const record = { name, terrain: this.#world.terrain(name), from: tick, things: [] };
      this.#rooms.set(name, { record, stays: new Map() });
    }
    const stride = Math.min(Math.ceil((tick - this.#from) / TICKS_PER_STRIDE), LONGEST_STRIDE) || 1;
    return [...this.#rooms.values()].flatMap((room) => {
      const objects = database.objects.find({ room: room.record.name });
      for (const object of objects) this.#follow(this.#stay(room, object, tick), object, tick, tick % stride === 0);
      for (const [key, { thing }] of room.stays) if (thing.to < tick) room.stays.delete(key);
      return objects;
    });
  }

  #stay({ record, stays }: Room, object: RoomObject, tick: number): Stay {
    // A controller that changes hands is a new thing, as its owner is part of what it is.
    const key = `${object._id} ${object.user ?? ""}`;
    let stay = stays.get(key);
    if (!stay) {
      const nameOf = (user: string) => this.#world.database.collection<User>("users").get(user)?.username;
      const thing = { ...identify(object, this.#world.bot.id, nameOf), from: tick, to: tick, tracks: {} };
      stay = { thing, writers: {}, level: tick === this.#from ? (object.level ?? 0) : 0 };
      stays.set(key, stay);
      record.things.push(thing);
    }
    return stay;
  }

  #follow(stay: Stay, object: RoomObject, tick: number, sampleDue: boolean): void {
    const { thing, writers } = stay;
    thing.to = tick;
    if (stay.written === object) return;
    const { type, room, user, level = 0 } = object;
    const levelled = type === "controller" && user === this.#world.bot.id && level > stay.level;
    if (levelled) this.milestones.push({ room, level: (stay.level = level), tick });

    const inFull = sampleDue || levelled || thing.from === tick;
    if (inFull) stay.written = object;
    for (const [gauge, value] of Object.entries(measure(object)) as [Gauge, number][]) {
      if ((!inFull && BUSY_GAUGES.has(gauge)) || (value === 0 && !writers[gauge])) continue;
      const writer = (writers[gauge] ??= new TrackWriter());
      writer.set(tick, Math.round(value));
      thing.tracks[gauge] = writer.track;
    }
  }
}
