// The console's output, which a server sends over a WebSocket. The socket of `screeps-api` is not used: it reconnects
// with a session that has ended, gives up after ten tries, and never notices a line that has gone dead.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { decodeHTML } from "entities";
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";
import { shardOf } from "./game.ts";
import { openSocket, parseJson } from "./socket.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;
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

interface Events {
  /** The text of these three is fit for a terminal. */
  log: [text: string];
  thrown: [text: string];
  result: [text: string];
  lost: [];
  back: [];
}

/** Follows one shard's console until it is closed, and reconnects for as long as that takes. */
export class Feed extends EventEmitter<Events> {
  isUp = false;
  readonly #connection: Connection;
  readonly #shard: string;
  readonly #closing = new AbortController();

  static async open(connection: Connection): Promise<Feed> {
    const feed = new Feed(connection);
    await feed.#connect();
    return feed;
  }

  private constructor(connection: Connection) {
    super();
    this.#connection = connection;
    this.#shard = shardOf(connection.target);
  }

  close(): void {
    this.#closing.abort();
  }

  async #connect(): Promise<void> {
    const { socket, userId } = await openSocket(this.#connection, "its console", this.#closing.signal);
    const lost = new AbortController();
    const patience = setTimeout(() => lost.abort(), SILENCE_MS).unref();
    socket.addEventListener("close", () => lost.abort());
    socket.addEventListener("message", ({ data }) => (patience.refresh(), this.#receive(String(data))), lost);
    for (const channel of ["console", "cpu"]) socket.send(`subscribe user:${userId}/${channel}`);
    this.isUp = true;
    void once(lost.signal, "abort").then(() => (socket.close(), this.#reconnect()));
  }

  async #reconnect(): Promise<void> {
    const { signal } = this.#closing;
    this.isUp = false;
    if (!signal.aborted) this.emit("lost");
    for (let pause = FIRST_PAUSE_MS; !signal.aborted && !this.isUp; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        await sleep(pause, null, { signal });
        await this.#connect();
      } catch (error) {
        if (!(error instanceof UserError) && !signal.aborted) throw error;
      }
    }
    if (!signal.aborted) this.emit("back");
  }

  #receive(message: string): void {
    const output = outputShape.safeParse(parseJson(message)).data?.[1];
    if (!output || (output.shard ?? this.#shard) !== this.#shard) return;
    // The game's own console shows HTML, so the server escapes what it sends.
    const plain = (html: string): string => this.#connection.printable(decodeHTML(html));
    for (const line of output.messages?.log ?? []) this.emit("log", plain(line));
    for (const result of output.messages?.results ?? []) this.emit("result", plain(result));
    if (output.error) this.emit("thrown", plain(output.error));
  }
}
