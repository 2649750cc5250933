/** The factory's recipes and the market. */

import { put, putList, putText } from "./answer.ts";
import { packedPos, resources, roomNameOf } from "./codes.ts";

/** Orders of each side that cross to wasm, the best first. */
const MOST_ORDERS = 30;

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

/** Other players' orders that have a terminal behind them. */
export function putMarket(resource: number): void {
  const all = Game.market.getAllOrders({ resourceType: resources.name(resource) });
  const open = all.filter(({ id, roomName, amount }) => roomName && amount > 0 && !Game.market.orders[id]);
  const side = (type: string, sign: number) =>
    open
      .filter((order) => order.type === type)
      .sort((a, b) => sign * (a.price - b.price))
      .slice(0, MOST_ORDERS);
  putList([...side(ORDER_BUY, -1), ...side(ORDER_SELL, 1)], ({ id, type, roomName, price, amount }) => {
    putText(id);
    put(Number(type === ORDER_BUY));
    put(packedPos({ pos: new RoomPosition(0, 0, roomName as string) }));
    const thousandths = Math.round(price * 1000);
    put(Math.floor(thousandths / 2 ** 32));
    put(thousandths % 2 ** 32);
    put(Math.min(amount, 2 ** 31));
  });
}

export function deal(order: string, amount: number, room: number): number {
  return Game.market.deal(order, amount, roomNameOf(room));
}
