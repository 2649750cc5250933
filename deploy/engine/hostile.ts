// A scripted opponent. Its script, in attackers/script, reads its orders from its Memory.
import { join } from "node:path";
import { buildSync } from "esbuild";
import { approach, type Side } from "./attackers/approach.ts";
import type { Order, Orders, SquadOrder } from "./attackers/orders.ts";
import { type AttackerName, ATTACKERS } from "./attackers/roster.ts";
import type { Player } from "./player.ts";
import type { Place, RoomObject } from "./types.ts";
import type { World } from "./world.ts";

export interface LaunchOptions {
  /** The default is the bot's first colony. */
  room?: string;
  /** The border that it comes from. By default a squad comes the longest way, to form up far from the towers. */
  side?: Side | undefined;
  /** Whether it has the highest boosts, if it is one that takes any. */
  boosted?: boolean;
  /** How often a squad falls back to heal before it gives up: 3 by default. With 0 it fights to the death. */
  retreats?: number;
}

let script: string | undefined;

function bundledScript(): string {
  const entryPoints = [join(import.meta.dirname, "attackers/script/main.ts")];
  script ??= buildSync({ entryPoints, bundle: true, format: "cjs", target: "es2022", write: false }).outputFiles[0]
    .text;
  return script;
}

/** All its creeps heal each other. Under `attack` and `hunt`, one with no weapon follows one that has. */
export class Hostile {
  readonly player: Player;
  readonly #world: World;

  constructor(world: World, name: string = "Raider") {
    this.#world = world;
    this.player = world.addPlayer(name, { code: bundledScript(), cpu: 300, gcl: 10 });
  }

  /** Stages a creep with a body such as `"4 tough:XGHO2, 10 attack, 14 move"`. */
  send(body: string, place: Place, order: Order = { task: "attack" }): RoomObject {
    const creep = this.#world.addCreep(body, place, { user: this.player.id });
    this.order(creep, order);
    return creep;
  }

  order(creep: RoomObject, { task, room = creep.room, together }: Order): void {
    this.player.editMemory(
      (memory) => (memory.orders = { ...Object(memory.orders), [String(creep.name)]: { task, room, together } }),
    );
  }

  /** Stages one of the roster's attackers just inside a room, and returns its creeps. */
  launch(
    name: AttackerName,
    { room = this.#world.home, side, boosted, retreats = 3 }: LaunchOptions = {},
  ): RoomObject[] {
    const { task, plain, boosted: strong = plain } = ATTACKERS[name];
    const tiles = approach(this.#world, room, side, !task);
    const batch = `${name}-${room}-${this.#world.time}-${this.player.creeps().length}`;
    const creeps = (boosted ? strong : plain).map((body, at) =>
      this.#world.addCreep(body, tiles[at], { user: this.player.id, name: `${batch}-${at}` }),
    );
    if (task) for (const creep of creeps) this.order(creep, { task });
    else {
      const members = creeps.map((creep) => String(creep.name));
      const squad: SquadOrder = { members, room, retreats, phase: "advance", retreated: 0 };
      this.player.editMemory((memory) => (memory.squads = { ...Object(memory.squads), [batch]: squad }));
    }
    return creeps;
  }

  /** Whether the squad of a creep has given up. */
  hasLeft({ name = "" }: RoomObject): boolean {
    const { squads = {} } = this.player.memory as Orders;
    return Object.values(squads).some(({ members, phase }) => phase === "left" && members.includes(name));
  }
}
