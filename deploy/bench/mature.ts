// Three RCL8 colonies and a young one, and what they make of their energy. All figures come from the engine.
import { C, type World } from "../engine/index.ts";
import { stageColony } from "../plan/colony.ts";
import type { Figure } from "./case.ts";
import { mean } from "./cpu.ts";
import { empireRooms } from "./empire.ts";
import { stageMarket } from "./market.ts";

export const COLONIES = 4;
/** Each Storage starts at its reserve target, so that there is no hoard to spend. */
const STAGES = [
  { level: 8, storage: 200_000 },
  { level: 8, storage: 200_000 },
  { level: 8, storage: 200_000 },
  { level: 6, storage: 60_000 },
];
/** What one bank holds. */
const POWER = 3000;
const ENERGY_IN_A_BATTERY = 10;

type Goods = Record<string, number>;

function coordinates(room: string): number[] {
  const [, side, x, half, y] = /^([WE])(\d+)([NS])(\d+)$/.exec(room) ?? [];
  return [side === "W" ? -1 - Number(x) : Number(x), half === "N" ? -1 - Number(y) : Number(y)];
}

function apart(one: string, other: string): number {
  const [[ax, ay], [bx, by]] = [coordinates(one), coordinates(other)];
  return Math.max(Math.abs(ax - bx), Math.abs(ay - by));
}

/** The nearest rooms to `first` that leave each other room for remotes, as far as the map allows. */
function chooseRooms(world: World, first: string): string[] {
  const [chosen, rooms] = [[first], empireRooms(world).toSorted((a, b) => apart(a, first) - apart(b, first))];
  for (const gap of [3, 2, 1])
    for (const room of rooms) if (chosen.every((other) => apart(room, other) >= gap)) chosen.push(room);
  return chosen.slice(0, COLONIES);
}

/** Returns the colonies, with the young one last. */
export async function stageMature(world: World, first: string): Promise<string[]> {
  const rooms = chooseRooms(world, first);
  for (const [index, room] of rooms.entries()) await stageColony(world, room, STAGES[index]);
  world.patch(world.bot.owned("terminal", first), { store: { power: POWER } });
  const [bazaar] = world.rooms
    .filter((room) => !world.objects({ room, type: "controller" }).length && !world.sources(room).length)
    .toSorted((a, b) => apart(a, first) - apart(b, first));
  stageMarket(world, bazaar ?? world.rooms.find((room) => !rooms.includes(room)));
  return rooms;
}

function held(world: World, resource: string, types: string[]): number {
  const stores = types.flatMap((type) => world.bot.owned(type));
  return stores.reduce((sum, { store }) => sum + ((store as Goods)[resource] ?? 0), 0);
}

function sold(world: World, resourceType: string): number {
  const deals = world.database.collection("transactions").find({ resourceType, sender: world.bot.id });
  return deals.filter(({ order }) => order).reduce((sum, { amount }) => sum + Number(amount), 0);
}

/** Watches the colonies from now until `stop`. */
export function watchUses(world: World, rooms: string[]): { stop(): Figure[] } {
  const stored = () => held(world, "energy", ["storage", "terminal"]);
  const [start, points, stock, first] = [world.time, world.bot.controlPoints, stored(), world.bot.costs.length];
  const spent = { upgrade: 0, build: 0, ramparts: 0 };
  const unhook = world.onTick(() => {
    for (const { event, data } of rooms.flatMap((room) => world.events(room))) {
      const { energySpent, amount, targetId } = (data ?? {}) as {
        energySpent: number;
        amount: number;
        targetId: string;
      };
      if (event === C.EVENT_UPGRADE_CONTROLLER) spent.upgrade += energySpent;
      if (event === C.EVENT_BUILD) spent.build += amount;
      if (event === C.EVENT_REPAIR && world.database.collection("rooms.objects").get(targetId)?.type === "rampart")
        spent.ramparts += energySpent;
    }
  });
  return {
    stop() {
      unhook();
      const account = world.database.collection("users").get(world.bot.id);
      const [power, costs] = [Number(account?.power ?? 0), world.bot.costs.slice(first)];
      const batteries = held(world, "battery", ["storage", "terminal", "factory"]) + sold(world, "battery");
      const uses: [string, string, number][] = [
        ["upgrade", "controllers", spent.upgrade],
        ["ramparts", "ramparts", spent.ramparts],
        ["build", "building at home", spent.build],
        ["power", "power", power * C.POWER_SPAWN_ENERGY_RATIO],
        ["batteries", "batteries", batteries * ENERGY_IN_A_BATTERY],
        ["sales", "sales", sold(world, "energy")],
      ];
      const rate = (key: string, label: string, energy: number): Figure => {
        return { key, label, value: energy / (world.time - start), unit: "a tick" };
      };
      const used = uses.reduce((sum, [, , energy]) => sum + energy, 0);
      const level = Math.floor((power / C.POWER_LEVEL_MULTIPLY) ** (1 / C.POWER_LEVEL_POW));
      return [
        rate("used", "Energy put to use", used),
        ...uses.map(([key, name, energy]) => rate(key, `  for ${name}`, energy)),
        rate("stored", "Energy added to the stores", stored() - stock),
        { key: "points", label: "Control points", value: world.bot.controlPoints - points, unit: "" },
        { key: "processed", label: "Power processed", value: power, unit: "" },
        { key: "gpl", label: "GPL", value: level, unit: "" },
        { key: "credits", label: "Credits", value: Math.round(Number(account?.money ?? 0) / 1000), unit: "" },
        { key: "total", label: "Code and fees", value: mean(costs.map(({ code, fees }) => code + fees)), unit: "CPU" },
        { key: "bucket", label: "Bucket, at least", value: Math.min(...costs.map(({ bucket }) => bucket)), unit: "" },
      ];
    },
  };
}
