// A server's objects in the page's terms. Servers and seasons differ, so a field of an unknown shape is left out.
import { z } from "zod";
import { number, words } from "../cli/words.ts";
import type { RoomObject } from "../engine/types.ts";
import { identify, measure } from "../report/things.ts";
import type { Piece } from "./protocol.ts";

const maybe = <T>(shape: z.ZodType<T>) => shape.optional().catch(undefined);
const [text, amount] = [maybe(z.string()), maybe(z.number())];
const amounts = maybe(z.record(z.string(), z.number().catch(0)));
const coordinate = z.number().int().min(0).max(49);
const tile = z.object({ x: coordinate, y: coordinate });

const ACTIONS: Record<string, string> = {
  harvest: "Harvests",
  upgradeController: "Upgrades the controller",
  build: "Builds",
  repair: "Repairs",
  reserveController: "Reserves the controller",
  attack: "Attacks",
  rangedAttack: "Shoots",
  heal: "Heals",
  rangedHeal: "Heals",
  transferEnergy: "Sends energy to the link",
};

/** The fields that hold the tick of something to come. */
const TIMERS = {
  ageTime: "Dies",
  cooldownTime: "Is ready",
  nextRegenerationTime: "Refills",
  safeMode: "Safe mode ends",
  downgradeTime: "Loses a level",
  nextDecayTime: "Decays",
  decayTime: "Disappears",
  landTime: "Lands",
  nextSpawnTime: "Spawns a keeper",
};

const objectShape = z.looseObject({
  ...tile.shape,
  type: z.string(),
  user: text,
  name: text,
  hits: amount,
  hitsMax: amount,
  level: amount,
  progress: amount,
  progressTotal: amount,
  energy: amount,
  store: amounts,
  storeCapacity: amount,
  storeCapacityResource: amounts,
  body: maybe(z.array(z.object({ type: z.string(), boost: text }))),
  actionLog: maybe(z.record(z.string(), z.unknown())),
  spawning: maybe(z.union([z.boolean(), z.object({ name: text, spawnTime: amount })])),
  sign: maybe(z.object({ user: z.string(), text: z.string() })),
  reservation: maybe(z.object({ user: z.string(), endTime: z.number() })),
});

type GameObject = z.infer<typeof objectShape>;

export interface Players {
  me: string;
  nameOf(user: string): string | undefined;
  /** Makes text that a player wrote fit to be passed on. */
  printable(text: string): string;
}

export function pieceOf(id: string, raw: unknown, players: Players): Piece | undefined {
  const object = objectShape.safeParse(raw).data;
  if (!object) return undefined;
  const thing = identify(object as RoomObject, players.me, players.nameOf);
  return {
    id,
    thing: { ...thing, label: thing.label && players.printable(thing.label) },
    gauges: measure(object as RoomObject),
    doings: doings(object, players).map(players.printable),
    timers: timers(object, players),
  };
}

function doings({ actionLog = {}, spawning, sign, store = {}, body = [] }: GameObject, players: Players): string[] {
  const actions = Object.entries(ACTIONS).map(([action, verb]) => {
    const target = tile.safeParse(actionLog[action]).data;
    return target && `${verb} at ${target.x},${target.y}.`;
  });
  const said = z.object({ message: z.string() }).safeParse(actionLog.say).data;
  const goods = Object.entries(store).filter(([resource, held]) => resource !== "energy" && held > 0);
  const boosts = new Set(body.flatMap(({ boost }) => boost ?? []));
  return [
    ...actions,
    said && `Says “${said.message}”.`,
    typeof spawning === "object" && `Spawns ${spawning.name}.`,
    goods.length > 0 && `Holds ${goods.map(([resource, held]) => `${number(held)} ${resource}`).join(", ")}.`,
    boosts.size > 0 && `Boosted with ${[...boosts].join(", ")}.`,
    sign && `Signed by ${players.nameOf(sign.user) ?? "a player"}: “${sign.text}”`,
  ].filter((line) => typeof line === "string");
}

function timers(object: GameObject, players: Players): Piece["timers"] {
  const { spawning, reservation, type } = object;
  const all: [string, unknown][] = [
    ...Object.entries(TIMERS).map(([field, what]): [string, unknown] => [what, object[field]]),
    [`The ${words(type)} is free`, typeof spawning === "object" && spawning.spawnTime],
    [
      `The reservation by ${(reservation && players.nameOf(reservation.user)) ?? "a player"} ends`,
      reservation?.endTime,
    ],
  ];
  return all.filter((timer): timer is [string, number] => typeof timer[1] === "number");
}
