// What `qm watch` sends to its page. Both read this file, so it may use neither Node nor the DOM.
import type { Curves, Gauge, Ground, Identity, KnownRoom } from "../report/data.ts";

export const ROOM_NAME: RegExp = /^[WE]\d{1,3}[NS]\d{1,3}$/;

export interface Status {
  server: string;
  colonies: string[];
  /** The first rooms of the bots that `qm server` has added. */
  opponents: { name: string; room: string }[];
  isConnected: boolean;
  /** What stands in the way, with what to do. */
  troubles: string[];
  /** Whether questions to the bot are so few that the page should repeat none by itself. */
  isRationed: boolean;
}

/** One object of the room in view. */
export interface Piece {
  id: string;
  thing: Identity;
  gauges: Record<Gauge, number>;
  /** What the game shows it doing or holding, a sentence each. */
  doings: string[];
  /** What is to come, such as "Dies", with its tick. */
  timers: [what: string, tick: number][];
}

export interface RoomChange {
  /** Given when the room is shown afresh, and all earlier pieces are void. */
  ground?: Ground | undefined;
  /** A server does not name the tick of a room's first picture. */
  tick: number | undefined;
  changed: Piece[];
  gone: string[];
}

export interface Mission {
  kind: string;
  home: string;
  room: string;
  tile: string;
  state: string;
  creeps: number;
  hindrance: string;
}

/** What the bot says of its empire and of the room in view. */
export interface Briefing {
  tick: number;
  rooms: KnownRoom[];
  missions: Mission[];
  /** The conditions that hold now. One of the whole empire has no room. */
  alerts: { room: string; topic: string; isDanger: boolean }[];
  /** The last alerts, oldest first. */
  news: string[];
  answers: { subject: string; question: string; text: string }[];
}

export interface LogLine {
  time: number;
  text: string;
  error: boolean;
}

export const MOST_LOG_LINES = 200;

/** The events of `/events?room=NAME`. */
export interface Events {
  status: Status;
  room: RoomChange;
  briefing: Briefing;
  curves: Curves;
  log: { isWhole: boolean; lines: LogLine[] };
}

export type Send = <Name extends keyof Events>(name: Name, data: Events[Name]) => void;
