// Colonies with goods, and a market to trade them on.
import assert from "node:assert/strict";
import { stageColony, type StagedOptions } from "./colony.ts";
import { ask } from "./operator.ts";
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

/** Settings under which nothing is mined or made unasked. */
export const QUIET = {
  "authority.minerals": "manual",
  "industry.boostStock": 0,
  "industry.warStock": 0,
  "industry.safeModes": 0,
};

/** Ends the wait after a takeover, and keeps a run short: no ramparts, remotes or deposits. `settings` are set too. */
export async function setUp(world: World, settings: Record<string, unknown> = {}): Promise<void> {
  const manual = ["construction", "remotes", "deposits"].map((key) => [`authority.${key}`, "manual"]);
  const lines = [...manual, ...Object.entries(settings)].map((pair) => `debug.set(...${JSON.stringify(pair)})`);
  const reply = await world.bot.console(`[debug.takeOver(), ${lines}].join("\\n")`);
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

interface Placing {
  /** Where its terminal is. An order for pixels and the like has none, which `null` stands for. */
  room?: string | null;
  /** Without one, it is of the kind that the game's own terminals place. */
  user?: string;
}

/** An order on the market. Returns its id, and ways to change and to withdraw it. */
export function addOrder(
  world: World,
  type: "buy" | "sell",
  resourceType: string,
  price: number,
  amount = 100_000,
  { room = "W10N0", user }: Placing = {},
) {
  if (room && world.objects({ room, type: "terminal" }).length === 0)
    world.add("terminal", { room, x: 25, y: 25 }, { store: {}, storeCapacity: C.TERMINAL_CAPACITY });
  const orders = world.database.collection("market.orders");
  const volume = { amount, remainingAmount: amount, totalAmount: amount };
  const placing = { ...(room && { roomName: room }), ...(user && { user }) };
  const fields = { type, resourceType, price: Math.round(price * 1000), active: true, ...placing, ...volume };
  const { _id } = orders.insert({ ...fields, created: world.time, createdTimestamp: Date.now() });
  return {
    id: _id,
    reprice: (to: number): void => orders.update(_id, { $set: { price: to * 1000 } }),
    withdraw: (): void => orders.remove(_id),
  };
}

/** Three days of trade at these prices. The server reads its history once, so this comes before the first tick. */
export function addHistory(world: World, prices: Record<string, number>): void {
  for (const [resourceType, avgPrice] of Object.entries(prices))
    for (const date of ["2026-08-01", "2026-08-02", "2026-08-03"])
      world.database
        .collection("market.stats")
        .insert({ resourceType, date, transactions: 50, volume: 100_000, avgPrice, stddevPrice: 0 });
}

/** A colony that holds a whole cycle of its mineral, which is the first of `goods`, and so would sell. */
export async function stageSurplus(world: World, room: string, goods: Goods, level = 6): Promise<void> {
  await stageWorks(world, room, goods, { level });
  const [mineralType] = Object.keys(goods);
  world.patch(world.objects({ room, type: "mineral" }), { mineralType, density: 1, mineralAmount: 5000 });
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

/** Runs until `debug.why("industry")` gives that reason, and fails if anything is sent or dealt meanwhile. */
export async function whyIndustry(world: World, reason: RegExp): Promise<void> {
  const [start, dealt] = [world.time, transactions(world).length];
  let reply = "";
  while (!reason.test(reply) && world.time < start + 250) {
    await world.run(9);
    reply = await ask(world, `why("industry")`);
    assert.deepEqual(transactions(world).slice(dealt), []);
  }
  assert.match(reply, reason);
}
