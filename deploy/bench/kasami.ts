// KasamiBot as a grown, well-stocked neighbour. It attacks by itself, whoever its scouts have found.
import { UserError } from "../cli/errors.ts";
import type { Player, World } from "../engine/index.ts";
import { ALL_TILES, groundAt, isEdge, neighboursOf, stepsFrom } from "../engine/terrain.ts";
import { empireRooms } from "./empire.ts";
import { peer } from "./rivals.ts";

const LEVEL = 7;
const STORAGE = { energy: 500_000 };
/** What it boosts its wreckers with. */
const TERMINAL = { energy: 50_000, XGHO2: 6000, XLHO2: 6000, XZHO2: 6000, XZH2O: 6000, XKHO2: 6000, XUH2O: 6000 };
/** Its managers take their turns only every few hundred ticks. */
const HASTE_TICKS = 50;
/** Left alone it attacks about every 5,000 ticks. Here it draws lots this often, for up to so many ticks, until it wins. */
const DRAW = { period: 500, ticks: 40 };

/** The rooms that can be walked to from the middle of one. */
function nextDoor(world: World, room: string): string[] {
  const terrain = world.terrain(room);
  const reached = [...stepsFrom(terrain, world.objects({ room, type: "controller" })[0] ?? { x: 25, y: 25 }).keys()];
  const exits = reached.map((index) => ALL_TILES[index]).filter((it) => isEdge(it) && groundAt(terrain, it) !== "wall");
  const open = [
    exits.some(({ y }) => y === 0),
    exits.some(({ x }) => x === 49),
    exits.some(({ y }) => y === 49),
    exits.some(({ x }) => x === 0),
  ];
  return neighboursOf(room).filter((next, side) => open[side] && world.rooms.includes(next));
}

/** A room with two sources, two borders away, so that both want the room between. */
function chooseRoom(world: World): string {
  const candidates = empireRooms(world).filter((room) => room !== world.home);
  const between = nextDoor(world, world.home).filter((room) => world.claimableRooms().includes(room));
  const room = between.flatMap((it) => nextDoor(world, it)).find((it) => candidates.includes(it));
  if (room) return room;
  throw new UserError(`No room with two sources lies two rooms from ${world.home}. Choose another --room.`);
}

export class Kasami {
  readonly player: Player;
  readonly room: string;
  readonly #world: World;
  #attacks = 0;

  constructor(world: World) {
    this.#world = world;
    this.room = chooseRoom(world);
    this.player = world.addPlayer("KasamiBot", { code: peer("kasamibot").modules, cpu: 300 });
    world.found(this.room, { level: LEVEL, safeMode: false, user: this.player.id });
  }

  /** After a tick of the warm-up: it builds its own base and spawns its creeps, at once and for free. */
  nurse(): void {
    const [world, { room }] = [this.#world, this];
    world.finishSites({ user: this.player.id, room });
    world.fillEnergy(room);
    world.patch(this.player.owned("storage"), { store: STORAGE });
    world.patch(this.player.owned("terminal"), { store: TERMINAL });
    for (const spawn of this.player.owned("spawn").filter(({ spawning }) => spawning))
      world.patch(spawn, { spawning: { ...Object(spawn.spawning), spawnTime: world.time } });
    if (world.time % HASTE_TICKS === 0)
      this.#hasten("BuildManager", "RoomlevelManager", "ScoutingManager", "OutpostManager");
  }

  /** The attacks that it has ordered, by its own log. */
  get attacks(): number {
    return this.player.logs.filter(({ text }) => text.includes("won the lottery")).length;
  }

  /** After a tick of the match. It chooses the target and the attacker itself. */
  goad(): void {
    const phase = this.#world.time % DRAW.period;
    if (phase === 0) this.#attacks = this.attacks;
    if (phase < DRAW.ticks && this.attacks === this.#attacks) {
      // It draws only while its spawn queue is short. Its managers order again what they still need.
      this.player.editMemory(({ rooms }) => (Object(rooms)[this.room].orders = []));
      this.#hasten("HarassManager");
    } else if (phase % HASTE_TICKS === 0) this.#hasten();
  }

  #hasten(...managers: string[]): void {
    this.player.editMemory(({ manager, rooms }) => {
      // Without its notes a manager takes its next turn at once.
      for (const name of managers) Object(manager)[name] = {};
      // It throws in every tick if it is grown before it has chosen any remote.
      Object(Object(rooms)[this.room]).outposts ??= [];
    });
  }
}
