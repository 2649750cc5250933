// The bot's routes as its stats tell them, and the same flows as the engine saw them.
import { stat } from "./operator.ts";
import { C, type RoomObject, type World } from "./scenario.ts";

const STATES = ["idle", "stocked", "moving", "starved", "blocked"];
const SUPPORTS = ["full", "partial", "degraded", "blocked"];

export const range = (a: { x: number; y: number }, b: { x: number; y: number }): number =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

export const energyIn = (object: RoomObject | undefined): number =>
  (object?.store as { energy?: number } | undefined)?.energy ?? 0;

/** A route of the first colony, by its name in `Memory.stats`. */
export function routeStats(world: World, name: string): { state: string; support: string; delivered: number } {
  const figure = (key: string) => stat(world, `rooms.${world.home}.logistics.routes.${name}.${key}`);
  return { state: STATES[figure("state")], support: SUPPORTS[figure("support")], delivered: figure("delivered") };
}

/** The id of the route from a source of the first colony. */
export const sourceRoute = ({ room, x, y }: RoomObject): string => `${room}-source-${room}-${x}-${y}-to-hub`;

const DESTINATIONS: Record<string, string> = {
  spawn: "out_supply",
  extension: "out_supply",
  tower: "out_tower",
  link: "out_link",
  container: "out_controller",
};

/** Adds up what reaches each place from now on, from the room's event log and the haulers' stores alone. */
export function watchArrivals(world: World): Map<string, number> {
  const arrived = new Map<string, number>();
  const add = (name: string, amount: number) => arrived.set(name, (arrived.get(name) ?? 0) + amount);
  const nearSource = (object: RoomObject, most = 2) => world.sources().find((source) => range(source, object) <= most);
  const loads = new Map<string, { from: string; left: number }[]>();
  let before = new Map<string, RoomObject>();
  world.onTick(() => {
    const objects = new Map(world.objects({ room: world.home }).map((object) => [object._id, object]));
    const withdrawn = new Map<string, RoomObject>();
    for (const { event, objectId, data } of world.events()) {
      if (event !== C.EVENT_TRANSFER) continue;
      const { targetId, amount } = data as { targetId: string; amount: number };
      const [from, to] = [objects.get(objectId), objects.get(targetId)];
      if (!from || !to) continue;
      if (from.type === "link" && to.type === "link") {
        const source = nearSource(from);
        add(source ? `in_${source._id}_link` : "out_controller_link", amount - Math.ceil(amount * C.LINK_LOSS_RATIO));
      } else if (isHauler(from) && to.type in DESTINATIONS) add(DESTINATIONS[to.type], amount);
      else withdrawn.set(targetId, from);
    }
    for (const hauler of [...objects.values()].filter(isHauler)) {
      const [was, aboard] = [before.get(hauler._id) ?? hauler, loads.get(hauler._id) ?? []];
      loads.set(hauler._id, aboard);
      let change = energyIn(hauler) - energyIn(was);
      if (change > 0) {
        // A source's energy lies beside it. A pickup leaves no event, so a pile is placed by its hauler.
        const holder = withdrawn.get(hauler._id);
        const [store, source] = [holder?.type, holder ? nearSource(holder, 1) : nearSource(was)];
        const from =
          store === "storage" ? "hub" : store === "link" ? "in_link" : source ? `in_${source._id}` : "in_salvage";
        aboard.push({ from, left: change });
      }
      while (change < 0 && aboard.length > 0) {
        const part = Math.min(-change, aboard[0].left);
        add(aboard[0].from, part);
        change += part;
        if ((aboard[0].left -= part) === 0) aboard.shift();
      }
    }
    before = objects;
  });
  return arrived;
}

const isHauler = (object: RoomObject) => object.type === "creep" && String(object.name).startsWith("hauler");
