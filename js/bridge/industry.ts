/** The factory's recipes and the market. */

import { put, putList, putText } from "./answer.ts";
import { packedPos, resources, roomNameOf } from "./codes.ts";

/** Orders of each side that cross to wasm. It ranks them with the energy fee, so the best may lie far down by price. */
const MOST_ORDERS = 200;

export function putRecipe(resource: number): void {
  const recipe = COMMODITIES[resources.name(resource) as CommodityConstant] as
    (typeof COMMODITIES)[CommodityConstant] | undefined;
  if (!recipe) return;
  put(recipe.amount);
  put(recipe.cooldown);
  put(recipe.level ?? 0);
  putList(Object.entries(recipe.components), ([input, amount]) => {
    put(resources.code(input));
    put(amount);
  });
}

/** In thousandths of a credit, as two words. */
function putPrice(credits: number): void {
  const thousandths = Math.round(credits * 1000);
  put(Math.floor(thousandths / 2 ** 32));
  put(thousandths % 2 ** 32);
}

function putAmount(amount: number): void {
  put(Math.min(amount, 2 ** 31));
}

function putOrder({ id, type, roomName, price }: Order, amount: number): void {
  putText(id);
  put(Number(type === ORDER_BUY));
  put(packedPos({ pos: new RoomPosition(0, 0, roomName as string) }));
  putPrice(price);
  putAmount(amount);
}

/** Other players' orders that have a terminal behind them: the bids from the highest, then the asks from the lowest. */
export function putMarket(resource: number): void {
  const all = Game.market.getAllOrders({ resourceType: resources.name(resource) });
  const open = all.filter(({ id, roomName, amount }) => roomName && amount > 0 && !Game.market.orders[id]);
  const side = (type: string, sign: number) =>
    open
      .filter((order) => order.type === type)
      .sort((a, b) => sign * (a.price - b.price))
      .slice(0, MOST_ORDERS);
  putList([...side(ORDER_BUY, -1), ...side(ORDER_SELL, 1)], (order) => putOrder(order, order.amount));
}

/** The account's own orders that have a terminal behind them, each with all that is left of it. */
export function putOwnOrders(): void {
  const open = Object.values(Game.market.orders).filter((order) => order.roomName && order.remainingAmount > 0);
  putList(open, (order) => {
    put(resources.code(order.resourceType));
    putOrder(order, order.remainingAmount);
  });
}

/** The days on which a resource was traded, the latest first. */
export function putHistory(resource: number): void {
  // For a resource that was never traded the game gives `{}`, and an old private server lacks the call.
  const history: unknown = Game.market.getHistory?.(resources.name(resource));
  const days = Array.isArray(history) ? (history as PriceHistory[]) : [];
  const traded = days.filter(({ volume, avgPrice }) => volume > 0 && avgPrice > 0);
  traded.sort((a, b) => Number(a.date < b.date) - Number(a.date > b.date));
  putList(traded, ({ avgPrice, volume }) => {
    putPrice(avgPrice);
    putAmount(volume);
  });
}

/** The game throws if a partner's account is gone. That must not stop all trade, so the record then reads as empty. */
function shipments(inbound: boolean): Transaction[] {
  try {
    return inbound ? Game.market.incomingTransactions : Game.market.outgoingTransactions;
  } catch {
    return [];
  }
}

/** The account's deals from that tick on. A shipment without an order is no deal. */
export function putTrades(since: number): void {
  const side = (buys: boolean) =>
    shipments(buys).flatMap((it) => (it.order && it.time >= since ? [{ ...it, order: it.order, buys }] : []));
  putList([...side(true), ...side(false)], ({ time, from, to, resourceType, order, amount, buys }) => {
    put(time);
    put(packedPos({ pos: new RoomPosition(0, 0, buys ? to : from) }));
    put(resources.code(resourceType));
    put(Number(buys));
    put(Number(buys === (order.type === ORDER_BUY)));
    putPrice(order.price);
    putAmount(amount);
  });
}

/** What our terminals have sent from that tick on, other than by a deal. */
export function putParcels(since: number): void {
  const parcels = shipments(false).filter(({ order, time }) => !order && time >= since);
  putList(parcels, ({ time, from, to, amount }) => {
    put(time);
    for (const room of [from, to]) put(packedPos({ pos: new RoomPosition(0, 0, room) }));
    putAmount(amount);
  });
}

export function placeOrder(buys: boolean, resource: number, price: number, totalAmount: number, room: number): number {
  const [type, resourceType] = [buys ? ORDER_BUY : ORDER_SELL, resources.name(resource)] as const;
  return Game.market.createOrder({ type, resourceType, price, totalAmount, roomName: roomNameOf(room) });
}

export function repriceOrder(order: string, price: number): number {
  return Game.market.changeOrderPrice(order, price);
}

export function withdrawOrder(order: string): number {
  return Game.market.cancelOrder(order);
}

export function deal(order: string, amount: number, room: number): number {
  return Game.market.deal(order, amount, roomNameOf(room));
}
