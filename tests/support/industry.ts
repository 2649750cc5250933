// Colonies with goods, and a market to trade them on.
import { stageColony, type StagedOptions } from "./colony.ts";
import { C, type RoomObject, type World } from "./scenario.ts";

export type Goods = Record<string, number>;

export const storeOf = (object: RoomObject | undefined): Goods => (object?.store ?? {}) as Goods;

/** A colony as its plan has it, with goods in its Storage and two haulers. */
export async function stageWorks(world: World, room: string, goods: Goods, options: StagedOptions): Promise<void> {
  const { spawn } = await stageColony(world, room, { rampartHits: 0, ...options });
  world.patch(world.bot.owned("storage", room), { store: { energy: 250_000, ...goods } });
  for (const [index, tile] of world.freeTiles(spawn).slice(0, 2).entries())
    world.addCreep("16 carry, 8 move", { ...tile, room }, { name: `hauler-${room}-staged${index}` });
}

/** Keeps a run short: no ramparts, remotes or deposits. `settings` are set too. */
export async function setUp(world: World, settings: Record<string, unknown> = {}): Promise<void> {
  const manual = ["construction", "remotes", "deposits"].map((key) => [`authority.${key}`, "manual"]);
  const lines = [...manual, ...Object.entries(settings)].map((pair) => `debug.set(...${JSON.stringify(pair)})`);
  const reply = await world.bot.console(`[${lines}].join("\\n")`);
  if (reply.includes("Refused")) throw new Error(reply);
}

/** All of a resource in a room, or in the given types of object. */
export function held(world: World, room: string, resource: string, types?: string[]): number {
  const objects = world.objects({ room, ...(types && { type: { $in: types } }) });
  const amount = (it: RoomObject) => storeOf(it)[resource] ?? (it.type === "energy" ? Number(it[resource] ?? 0) : 0);
  return objects.reduce((sum, object) => sum + amount(object), 0);
}

export const credits = (world: World): number =>
  Number(world.database.collection("users").get(world.bot.id)!.money) / 1000;

const TRADING_POST = "W10N0";

/** An order of the kind that the game's own terminals place. Returns ways to change and to withdraw it. */
export function addOrder(world: World, type: "buy" | "sell", resourceType: string, price: number, amount = 100_000) {
  if (world.objects({ room: TRADING_POST, type: "terminal" }).length === 0)
    world.add("terminal", { room: TRADING_POST, x: 25, y: 25 }, { store: {}, storeCapacity: C.TERMINAL_CAPACITY });
  const orders = world.database.collection("market.orders");
  const volume = { amount, remainingAmount: amount, totalAmount: amount };
  const fields = { type, resourceType, price: price * 1000, roomName: TRADING_POST, active: true, ...volume };
  const { _id } = orders.insert({ ...fields, created: world.time, createdTimestamp: Date.now() });
  return {
    reprice: (to: number): void => orders.update(_id, { $set: { price: to * 1000 } }),
    withdraw: (): void => orders.remove(_id),
  };
}

/** Our sends and deals so far. */
export const transactions = (world: World) =>
  world.database.collection("transactions").find() as unknown as {
    time: number;
    resourceType: string;
    amount: number;
    from: string;
    to: string;
  }[];
