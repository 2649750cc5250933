/** The functions that wasm imports as `bridge`. `src/host/bridge.rs` declares them. */

import type { Sections } from "../memory/sections.ts";
import type { Recorder } from "../recording/index.ts";
import { sendSnapshot } from "../snapshot/index.ts";
import { begin, deliver, put, textAt } from "./answer.ts";
import { kinds, parts, resources, roomNameOf } from "./codes.ts";
import { roomStatus, terrain } from "./game.ts";
import { objectOf } from "./handles.ts";
import { deal, placeOrder, repriceOrder, withdrawOrder } from "./industry.ts";
import { order, ORDERS, placeSite, spawn } from "./intents.ts";
import { PROPERTIES, property } from "./objects.ts";
import { askForSegment, publish, putFlags, sign } from "./players.ts";
import { orderPowerCreep } from "./power-creeps.ts";
import { QUESTIONS } from "./questions.ts";
import { putResolved } from "./rooms.ts";

function account(): string {
  const { level, progress, progressTotal } = Game.gcl;
  return JSON.stringify({
    gclLevel: level,
    gclProgress: progress,
    gclProgressTotal: progressTotal,
    // A server without power has no GPL.
    gpl: Game.gpl ? [Game.gpl.level, Game.gpl.progress, Game.gpl.progressTotal] : null,
    sites: Object.keys(Game.constructionSites).length,
    hasPixels: typeof Game.cpu.generatePixel === "function",
    credits: Game.market.credits || 0,
    worldSize: Game.map.getWorldSize(),
  });
}

/** What the bridge needs of the instance that it serves. */
export interface Client {
  /** The instance's memory as words. */
  heap(): Uint32Array;
  panicked(message: string): void;
}

export function createBridge(client: Client, memory: Sections, recorder: Recorder): object {
  return {
    ask(question: number, subject: number, address: number, capacity: number): number {
      begin();
      QUESTIONS.byCode[question]?.(subject);
      return deliver(client.heap(), address, capacity);
    },
    resolve(id: string, address: number, capacity: number): number {
      begin();
      putResolved(id);
      return deliver(client.heap(), address, capacity);
    },
    flags(words: string, address: number, capacity: number): number {
      begin();
      putFlags(words);
      return deliver(client.heap(), address, capacity);
    },
    readHits(handles: Uint32Array, address: number, capacity: number): number {
      begin();
      for (const handle of handles) put(objectOf<Structure>(handle)?.hits ?? 0);
      return deliver(client.heap(), address, capacity);
    },
    /** It is there for a recording to note. */
    declare(): void {},
    defineCodes(kindNames: string, resourceNames: string, partNames: string): void {
      kinds.define(kindNames);
      resources.define(resourceNames);
      parts.define(partNames);
    },
    bindTables(questions: string, orders: string, properties: string): void {
      QUESTIONS.bind(questions);
      ORDERS.bind(orders);
      PROPERTIES.bind(properties);
    },
    textAt,
    property,
    account,
    cpuUsed: (): number => Game.cpu.getUsed(),
    terrain,
    roomStatus,
    notify: (message: string): unknown => Game.notify(message),
    generatePixel: (): number => Game.cpu.generatePixel(),
    order,
    spawn,
    placeSite,
    deal,
    placeOrder,
    repriceOrder,
    withdrawOrder,
    orderPowerCreep,
    draw: (room: number, lines: string): unknown => new RoomVisual(roomNameOf(room)).import(lines),
    sign,
    askForSegment,
    publish,
    // An old private server has no map visuals.
    drawMap: (lines: string): unknown => Game.map.visual?.import(lines),
    log: (line: string): void => console.log(line),
    panicked: (message: string): void => client.panicked(message),
    readSection: (name: string, expendable: boolean): string | undefined => memory.read(name, expendable),
    writeSection: (name: string, text: string): void => memory.write(name, text),
    setAside: (name: string, cause: string): void => memory.setAside(name, cause),
    defineStats: (paths: string): void => void (memory.statsPaths = paths),
    writeStats: (text: string): void => memory.writeStats(text),
    sendSnapshot: (room: number, round: number): number[] => sendSnapshot(roomNameOf(room), round),
    record: (ticks: number): boolean => recorder.order(ticks),
    recording: (): string => recorder.progress(),
    expectRetries: (words: Uint32Array): void => recorder.expectRetries(words),
    memorySize: (): number => RawMemory.get().length,
  };
}
