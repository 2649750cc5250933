// A market like that of an official shard.
import { C, type World } from "../engine/index.ts";

/** Credits a unit. Energy, Z and X are shard3's of August 2026, and the others are estimates in proportion to those. */
export const SHARD_PRICES: Record<string, number> = {
  energy: 27,
  H: 110,
  O: 45,
  U: 20,
  L: 90,
  K: 25,
  Z: 12,
  X: 170,
  G: 190,
  power: 1300,
  battery: 310,
};
/** The best bid and the best offer lie this share from the going price. */
const SPREAD = 0.05;
const DEPTH = 2_000_000;

/** Gives each resource a history, a buyer and a seller in `room`. The server reads the history before the first tick. */
export function stageMarket(world: World, room: string, prices: Record<string, number> = SHARD_PRICES): void {
  world.add("terminal", { room, x: 25, y: 25 }, { store: {}, storeCapacity: C.TERMINAL_CAPACITY });
  const [history, orders] = ["market.stats", "market.orders"].map((name) => world.database.collection(name));
  const terms = { roomName: room, active: true, amount: DEPTH, remainingAmount: DEPTH, totalAmount: DEPTH, created: 1 };
  for (const [resourceType, avgPrice] of Object.entries(prices)) {
    for (const date of ["2026-08-01", "2026-08-02", "2026-08-03"])
      history.insert({ resourceType, date, transactions: 50, volume: 100_000, avgPrice, stddevPrice: 0 });
    orders.insert({ ...terms, resourceType, type: "buy", price: Math.round(avgPrice * (1 - SPREAD) * 1000) });
    orders.insert({ ...terms, resourceType, type: "sell", price: Math.round(avgPrice * (1 + SPREAD) * 1000) });
  }
}
