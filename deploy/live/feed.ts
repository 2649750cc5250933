// The console's output and rooms, which a server sends over a WebSocket.
// The socket of `screeps-api` is not used: it reconnects
// with a session that has ended, gives up after ten tries, and never notices a line that has gone dead.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { decodeHTML } from "entities";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";
import { LoginRefused, RateLimited } from "./failure.ts";
import { shardOf } from "./game.ts";
import { openSocket, parseJson } from "./socket.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;
/** A server that is starting up may turn down a good login once or twice. */
const MOST_REFUSALS = 3;
/** A server reports CPU after every tick, so a socket that is silent for this long is taken for dead. */
const SILENCE_MS = 120_000;

const outputShape = z.tuple([
  z.string().endsWith("/console"),
  z.object({
    messages: z.object({ log: z.array(z.string()), results: z.array(z.string()) }).optional(),
    error: z.string().optional(),
    shard: z.string().optional(),
  }),
]);

const messageShape = z.tuple([z.string(), z.unknown()]);

interface Events {
  /** The text of these two is fit for a terminal. */
  log: [text: string];
  thrown: [text: string];
  /** As it came, since hiding a short password in it could spoil a reply's label. */
  result: [text: string];
  /** What a channel other than the console has sent. */
  message: [channel: string, data: unknown];
  lost: [];
  /** Why it is not back yet, each time that the cause changes. */
  hindered: [cause: string];
  back: [];
}

/** Follows one shard's console until it is closed or the login is refused. It reconnects for as long as that takes. */
export class Feed extends EventEmitter<Events> {
  isUp = false;
  userId = "";
  #socket: WebSocket | undefined;
  readonly #channels = new Set<string>();
  readonly #connection: Connection;
  readonly #shard: string;
  readonly #closing = new AbortController();
  readonly #refusal = new AbortController();
  /** Aborts, with the server's refusal as its reason, when the feed has given up for good. */
  readonly refused: AbortSignal = this.#refusal.signal;

  static async open(connection: Connection): Promise<Feed> {
    const feed = new Feed(connection);
    await feed.#connect();
    return feed;
  }

  private constructor(connection: Connection) {
    super();
    // Each console line that is under way listens for a reconnection.
    this.setMaxListeners(0);
    this.#connection = connection;
    this.#shard = shardOf(connection.target);
  }

  close(): void {
    this.#closing.abort();
  }

  /** Subscribes to a further channel, now and after each reconnection. */
  follow(channel: string): void {
    this.#channels.add(channel);
    if (this.isUp) this.#socket?.send(`subscribe ${channel}`);
  }

  unfollow(channel: string): void {
    this.#channels.delete(channel);
    if (this.isUp) this.#socket?.send(`unsubscribe ${channel}`);
  }

  async #connect(): Promise<void> {
    const { socket, userId } = await openSocket(this.#connection, "its console", this.#closing.signal);
    const lost = new AbortController();
    const patience = setTimeout(() => lost.abort(), SILENCE_MS).unref();
    socket.addEventListener("close", () => lost.abort());
    socket.addEventListener("message", ({ data }) => (patience.refresh(), this.#receive(String(data))), lost);
    for (const channel of ["console", "cpu"]) socket.send(`subscribe user:${userId}/${channel}`);
    for (const channel of this.#channels) socket.send(`subscribe ${channel}`);
    [this.#socket, this.userId, this.isUp] = [socket, userId, true];
    void once(lost.signal, "abort").then(() => (socket.close(), this.#reconnect()));
  }

  async #reconnect(): Promise<void> {
    const { signal } = this.#closing;
    this.isUp = false;
    if (!signal.aborted) this.emit("lost");
    let last: UserError | undefined;
    for (let pause = FIRST_PAUSE_MS, refusals = 0; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const failure = await this.#connectAfter(last instanceof RateLimited ? last.waitSeconds * 1000 + pause : pause);
      if (signal.aborted) return;
      if (!failure) return void this.emit("back");
      refusals = failure instanceof LoginRefused ? refusals + 1 : 0;
      if (refusals === MOST_REFUSALS) return this.#refusal.abort(failure);
      if (refusals === 0 && failure.message !== last?.message) this.emit("hindered", failure.message);
      last = failure;
    }
  }

  /** Returns what stood in the way, if anything did. */
  async #connectAfter(pauseMs: number): Promise<UserError | undefined> {
    const { signal } = this.#closing;
    try {
      await sleep(pauseMs, null, { signal });
      await this.#connect();
    } catch (error) {
      if (error instanceof UserError) return error;
      if (!signal.aborted) throw error;
    }
    return undefined;
  }

  #receive(message: string): void {
    const event = messageShape.safeParse(parseJson(message)).data;
    if (event && !event[0].endsWith("/console")) return void this.emit("message", ...event);
    const output = outputShape.safeParse(event).data?.[1];
    if (!output || (output.shard ?? this.#shard) !== this.#shard) return;
    // The game's own console shows HTML, so the server escapes what it sends.
    const plain = (html: string): string => this.#connection.printable(decodeHTML(html));
    for (const line of output.messages?.log ?? []) this.emit("log", plain(line));
    for (const result of output.messages?.results ?? []) this.emit("result", decodeHTML(result));
    if (output.error) this.emit("thrown", plain(output.error));
  }
}
