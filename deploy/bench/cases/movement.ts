// The bot's haulers shuttle through a base. A plain script then walks the very same legs with the game's `moveTo`.
import { C, type RoomObject, type World, type WorldOptions } from "../../engine/index.ts";
import { loadPlanner } from "../../plan/planner.ts";
import { plotOf } from "../../plan/plots.ts";
import type { Bench, Case, Figure } from "../case.ts";
import { mean } from "../cpu.ts";

const LEVEL = 6;
const HAULERS = 20;
const WARM_TICKS = 300;
const MEASURED_TICKS = 600;
const NO_SPAWNING = "StructureSpawn.prototype.spawnCreep = () => ERR_BUSY;";
/** Links would take the sources' traffic away. */
const LEFT_OUT = ["link", "extractor"];

/** The stores that each hauler went to in turn, and the tick in which it reached each. */
type Legs = Record<string, { store: string; tick: number }[]>;

interface Run {
  code: number;
  legs: Legs;
}

async function stage(bench: Bench, haulers: number, options: WorldOptions): Promise<World> {
  const [world, { room }] = [await bench.world(options), bench.setup];
  const plan = (await loadPlanner())(plotOf(world, room));
  const spawn = world.found(room, { at: plan.firstSpawn, level: LEVEL });
  for (const { type, x, y, level } of plan.slots)
    if (level <= LEVEL && type !== "spawn" && !LEFT_OUT.includes(type)) world.addStructure(type, { x, y });
  world.fillEnergy();
  world
    .freeTiles(spawn)
    .slice(0, haulers)
    .forEach((tile, index) => {
      world.addCreep("2 carry, move", tile, { name: `hauler-${room}-${index}` });
    });
  const isAtSource = ({ x, y }: RoomObject) => world.sources().some((s) => Math.hypot(s.x - x, s.y - y) < 2);
  const [containers, storage] = [world.objects({ room, type: "container" }), world.bot.owned("storage")];
  const restock = () => {
    world.patch(containers.filter(isAtSource), { store: { energy: C.CONTAINER_CAPACITY } });
    world.patch(storage, { store: { energy: 100_000 } });
  };
  restock();
  world.onTick(restock);
  return world;
}

async function measure(bench: Bench, what: string, haulers: number, options: WorldOptions): Promise<Run> {
  const world = await stage(bench, haulers, options);
  const names = new Map(world.bot.creeps().map(({ _id, name }) => [_id, String(name)]));
  const legs: Legs = Object.fromEntries([...names.values()].map((name) => [name, []]));
  world.onTick(() => {
    for (const { objectId, data } of world.events().filter(({ event }) => event === C.EVENT_TRANSFER)) {
      const ends = [objectId, (data as { targetId: string }).targetId];
      const [creep, store] = names.has(ends[0]) ? ends : ends.toReversed();
      legs[names.get(creep)!].push({ store, tick: world.time });
    }
  });
  await bench.play(world, what, WARM_TICKS + MEASURED_TICKS);
  return { code: mean(world.bot.costs.slice(WARM_TICKS).map(({ code }) => code))!, legs };
}

/** Like the bot, it sets out in the tick in which it loads or unloads. With `walks` off it only looks. */
function script(legs: Legs, options: object, walks: boolean): string {
  const stores = Object.fromEntries(Object.entries(legs).map(([name, own]) => [name, own.map(({ store }) => store)]));
  return `
    const stores = ${JSON.stringify(stores)}, done = {};
    module.exports.loop = () => {
      for (const name in Game.creeps) {
        const creep = Game.creeps[name], own = stores[name];
        const next = () => Game.getObjectById(own[(done[name] ??= 0) % own.length]);
        let store = next();
        if (store && creep.pos.isNearTo(store)) {
          if (creep.store.energy > 0) creep.transfer(store, "energy");
          else creep.withdraw(store, "energy");
          done[name]++;
          store = next();
        }
        if (store && ${walks}) creep.moveTo(store, { range: 1, ...${JSON.stringify(options)} });
      }
    };`;
}

/** Ticks for a leg, over the legs that every run finished. */
function pace(run: Run, runs: Run[]): number {
  const names = Object.keys(run.legs);
  const counts = names.map((name) => Math.min(...runs.map(({ legs }) => legs[name].length)));
  const ticks = names.map((name, index) => run.legs[name][counts[index] - 1]?.tick ?? 0);
  return mean(ticks)! / mean(counts)!;
}

export default {
  about: `${HAULERS} haulers in an RCL${LEVEL} base, against the game's moveTo on the same legs`,
  async run(bench) {
    const still = await measure(bench, "no haulers", 0, { prelude: NO_SPAWNING });
    const ours = await measure(bench, "the bot", HAULERS, { prelude: NO_SPAWNING });
    const scripted = (what: string, options: object, walks = true) =>
      measure(bench, what, HAULERS, { code: script(ours.legs, options, walks) });
    const looking = await scripted("a script that stands", {}, false);
    const [plain, tuned] = [await scripted("moveTo", {}), await scripted("moveTo, reusing", { reusePath: 50 })];
    const cpu = (key: string, label: string, value: number, budget?: number): Figure => {
      return { key, label, value, unit: "CPU", budget };
    };
    const ticks = (key: string, label: string, run: Run, budget?: number): Figure => {
      return { key, label, value: pace(run, [ours, plain, tuned]), unit: "ticks", budget };
    };
    return [
      cpu("code", "Moving and hauling, the bot", ours.code - still.code, (plain.code - looking.code) / 2),
      cpu("moveTo", "Moving and hauling, moveTo", plain.code - looking.code),
      cpu("moveToReusing", "The same with reusePath 50", tuned.code - looking.code),
      ticks("leg", "A leg, the bot", ours, pace(plain, [ours, plain, tuned])),
      ticks("legMoveTo", "A leg, moveTo", plain),
      ticks("legReusing", "A leg with reusePath 50", tuned),
    ];
  },
} satisfies Case;
