/** What wasm may ask. Each function puts its answer, about the subject that it is given as a number. */

import { putText } from "./answer.ts";
import { roomNameOf } from "./codes.ts";
import { putFrame } from "./frame.ts";
import { objectOf } from "./handles.ts";
import { putHistory, putMarket, putOwnOrders, putParcels, putRecipe, putTrades } from "./industry.ts";
import { putBody, putStore } from "./objects.ts";
import { putForeignSegment, putSign } from "./players.ts";
import { putPowerAccount } from "./power-creeps.ts";
import {
  putAggressors,
  putControl,
  putForeignCreeps,
  putLoot,
  putNukes,
  putSites,
  putSketch,
  putSurvey,
} from "./rooms.ts";
import { Table } from "./table.ts";

/** An answer about a room that is out of sight stays empty, which reads as zeros and empty lists. */
function aboutRoom(answer: (room: Room) => void): (packedRoom: number) => void {
  return (packedRoom) => {
    const room = Game.rooms[roomNameOf(packedRoom)];
    if (room) answer(room);
  };
}

/** By the names of `Question` in `src/host/codes.rs`. */
export const QUESTIONS = new Table<(subject: number) => void>("questions", {
  frame: putFrame,
  survey: aboutRoom(putSurvey),
  control: aboutRoom(putControl),
  loot: aboutRoom(putLoot),
  foreignCreeps: aboutRoom(putForeignCreeps),
  name: (creep) => putText(objectOf<Creep>(creep)?.name),
  body: (creep) => putBody(objectOf(creep)),
  stock: (holder) => putStore(objectOf<Creep>(holder)?.store),
  nukes: aboutRoom(putNukes),
  sites: putSites,
  recipe: putRecipe,
  market: putMarket,
  aggressors: aboutRoom(putAggressors),
  ownOrders: putOwnOrders,
  history: putHistory,
  trades: putTrades,
  sketch: aboutRoom(putSketch),
  parcels: putParcels,
  sign: aboutRoom(putSign),
  foreignSegment: putForeignSegment,
  powerAccount: putPowerAccount,
});
