// Follows a game for any number of pages, over one socket. It holds a connection that cannot write, and asks the bot
// nothing while no page is open.
import type { Connection } from "../live/connection.ts";
import { LiveConsole } from "../live/console.ts";
import { shardOf } from "../live/game.ts";
import { ownedRooms } from "../live/room.ts";
import { coloniesOf, readStats } from "../live/stats.ts";
import { Chore, failureOf } from "./chore.ts";
import { History } from "./history.ts";
import { type Pace, paceOf } from "./pace.ts";
import { type LogLine, MOST_LOG_LINES, type Send, type Status } from "./protocol.ts";
import { RoomInView, type Source } from "./room.ts";

const TURN_MS = 250;
const LONGEST_LOG_LINE = 2000;

export interface WatchOptions {
  opponents?: Status["opponents"];
  pace?: Pace;
}

interface Viewer {
  room: RoomInView | undefined;
  /** The status that it has, as JSON. */
  told?: string;
}

export class Watcher {
  readonly #source: Source;
  readonly #opponents: Status["opponents"];
  readonly #viewers = new Map<Send, Viewer>();
  readonly #rooms = new Map<string, RoomInView>();
  readonly #history = new History();
  readonly #sampling: Chore;
  readonly #timer: NodeJS.Timeout;
  #colonies: string[];
  #log: LogLine[] = [];
  #hindrance: string | undefined;

  static async open(connection: Connection, options: WatchOptions = {}): Promise<Watcher> {
    const live = await LiveConsole.open(connection);
    try {
      const owned = await ownedRooms(connection, live.feed.userId);
      const lists = Object.values(owned);
      const colonies = owned[shardOf(connection.target)] ?? (lists.length === 1 ? lists[0] : []);
      return new Watcher(connection, live, colonies, options);
    } catch (error) {
      live.close();
      throw error;
    }
  }

  private constructor(connection: Connection, live: LiveConsole, colonies: string[], options: WatchOptions) {
    const { opponents = [], pace = paceOf(connection.target) } = options;
    this.#source = { connection, live, pace, terrains: new Map(), stats: new Map() };
    [this.#colonies, this.#opponents] = [colonies, opponents];
    this.#sampling = new Chore(pace.stats, pace.refreshMs, () => this.#sample());
    live.feed
      .on("log", (text) => this.#keep(text, false))
      .on("thrown", (text) => this.#keep(text, true))
      .on("message", (channel, message) => this.#rooms.forEach((room) => room.receive(channel, message)))
      .on("lost", () => this.#rooms.forEach((room) => room.forget()))
      .on("hindered", (cause) => (this.#hindrance = cause))
      .on("back", () => (this.#hindrance = undefined));
    this.#timer = setInterval(() => this.#turn(), TURN_MS);
  }

  /** Aborts when the server has turned the login down for good. */
  get refused(): AbortSignal {
    return this.#source.live.feed.refused;
  }

  /** Sends a page all that is known, and then each change, until the returned function is called. */
  join(name: string | undefined, send: Send): () => void {
    const room = name === undefined ? undefined : (this.#rooms.get(name) ?? new RoomInView(name, this.#source));
    if (room) this.#rooms.set(name!, room);
    this.#viewers.set(send, { room });
    send("curves", this.#history.curves);
    send("log", { isWhole: true, lines: this.#log });
    room?.join(send);
    this.#turn();
    return () => {
      this.#viewers.delete(send);
      room?.viewers.delete(send);
    };
  }

  /** What the bot says of the object with this id, or else why it says nothing. */
  async inspect(id: string): Promise<string> {
    const { live, pace } = this.#source;
    if (!pace.questions.take()) {
      return `Ask again in ${pace.questions.waitSeconds} s. The watch keeps within the server's limit on console lines.`;
    }
    const asking = live.ask(`debug.inspect("${id}")`);
    const failure = await failureOf(asking, pace.questions);
    if (failure) return failure;
    const { ok, text } = await asking;
    return ok ? text : "The bot cannot say, because it does not see this now.";
  }

  close(): void {
    clearInterval(this.#timer);
    this.#source.live.close();
  }

  #turn(): void {
    for (const [name, room] of this.#rooms) if (room.leaveIfUnwatched()) this.#rooms.delete(name);
    if (this.#source.live.feed.isUp) {
      this.#sampling.doIfDue();
      // The room that has waited longest is the first to draw on the allowance.
      const rooms = [...this.#rooms.values()].toSorted((a, b) => a.briefing.begunAt - b.briefing.begunAt);
      for (const room of rooms) room.tend();
    }
    for (const [send, viewer] of this.#viewers) {
      const status = this.#status(viewer.room);
      const told = JSON.stringify(status);
      if (told !== viewer.told) send("status", status);
      viewer.told = told;
    }
  }

  #status(room: RoomInView | undefined): Status {
    const { connection, live, pace } = this.#source;
    const { name, shard } = connection.target;
    const lost = [`The connection to "${name}" is lost. The page goes on by itself when it is back.`, this.#hindrance];
    const troubles = live.feed.isUp ? [...(room?.troubles ?? []), this.#sampling.trouble] : lost;
    return {
      server: shard ? `${name} (${shard})` : name,
      colonies: this.#colonies,
      opponents: this.#opponents,
      isConnected: live.feed.isUp,
      troubles: [...new Set(troubles.filter((trouble) => trouble !== undefined))],
      isRationed: pace.isRationed,
    };
  }

  async #sample(): Promise<void> {
    const stats = await readStats(this.#source.connection);
    if (!this.#history.add(stats)) return;
    this.#source.stats = stats;
    if (coloniesOf(stats).length > 0) this.#colonies = coloniesOf(stats);
    if (this.#viewers.size === 0) return;
    const { curves } = this.#history;
    for (const send of this.#viewers.keys()) send("curves", curves);
  }

  #keep(text: string, error: boolean): void {
    const line = { time: Date.now(), text: text.slice(0, LONGEST_LOG_LINE), error };
    this.#log = [...this.#log, line].slice(-MOST_LOG_LINES);
    for (const send of this.#viewers.keys()) send("log", { isWhole: false, lines: [line] });
  }
}
