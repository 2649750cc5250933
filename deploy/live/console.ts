import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { decodeHTML } from "entities";
import { z } from "zod";
import { isRefusal } from "../../js/refusal.ts";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";
import { Feed } from "./feed.ts";
import { shardOf } from "./game.ts";
import { isRead } from "./reads.ts";

/** The server's limit on a line, which it measures as a JSON string. */
const LINE_LIMIT = 1024;
const REPLY = /^qm:([0-9a-f]{8})([=!])(.*)$/;

export interface Reply {
  /** False when the line threw, or the bot refused its arguments. */
  ok: boolean;
  text: string;
}

/**
 * The game sends all results of a tick to every listener, with nothing to tell whose they are, so each line is made to
 * label its own. It catches its errors, which would cost later lines their turn, and `escape` keeps players' text from
 * becoming HTML in the game's own console. `debug` leaves its refusals in a global, wherever in the line it was called.
 */
function labelled(id: string, line: string): string {
  const show = `typeof v=='object'&&v!==g.debug?JSON.stringify(v):v`;
  const run = `g.qmNo='';v=g.eval(${JSON.stringify(line)});if(g.qmNo)throw g.qmNo;return'='+escape(${show})`;
  return `'qm:${id}'+((g,v)=>{try{${run}}catch(e){return'!'+escape(e)}})(global)`;
}

/** A shard's console. Any number of lines may be under way at once, from this process and from others. */
export class LiveConsole {
  readonly feed: Feed;
  readonly #connection: Connection;
  readonly #waiting = new Map<string, (reply: Reply) => void>();

  static async open(connection: Connection): Promise<LiveConsole> {
    return new LiveConsole(connection, await Feed.open(connection));
  }

  private constructor(connection: Connection, feed: Feed) {
    this.#connection = connection;
    this.feed = feed;
    feed.on("result", (result) => {
      const [, id = "", sign, text = ""] = REPLY.exec(result) ?? [];
      this.#waiting.get(id)?.({ ok: sign === "=", text: unescape(text) });
    });
  }

  /** Runs a line in the next tick. Anything but a read needs a connection that may write, and is logged. */
  async ask(line: string): Promise<Reply> {
    const reply = await this.#exchange(line, isRead(line));
    // The bot escapes its replies for the game's console.
    const fromBot = reply.ok && /^\s*debug\b/.test(line);
    const text = this.#connection.printable(fromBot ? decodeHTML(reply.text) : reply.text);
    // Not every build of the bot leaves its refusals in the global, so the reply itself counts too.
    return { ok: reply.ok && !(/\bdebug\b/.test(line) && isRefusal(text)), text };
  }

  async commandNames(): Promise<string[]> {
    const { ok, text } = await this.#exchange("Object.keys(debug).join()", true);
    return ok ? (text.match(/\w+/g) ?? []) : [];
  }

  close(): void {
    this.feed.close();
  }

  async #exchange(line: string, isSafe: boolean): Promise<Reply> {
    const connection = this.#connection;
    const id = randomBytes(4).toString("hex");
    const expression = labelled(id, line);
    checkLine(connection, line, isSafe);
    const reply = Promise.withResolvers<Reply>();
    const send: Parameters<Connection["write"]>[1] = (api) => api.user.console(expression, shardOf(connection.target));
    const deliver = async (): Promise<void> => {
      await (isSafe ? connection.read(z.object({}), send) : connection.write({ action: "console", line }, send));
    };
    // The reply may have passed while the socket was down. Only a read can safely be sent again.
    const repeat = (): void => void (isSafe && deliver().catch(() => undefined));
    const giveUp = (): void => reply.reject(this.feed.refused.reason);
    let patience: NodeJS.Timeout | undefined;
    try {
      await this.#untilUp();
      this.#waiting.set(id, reply.resolve);
      await deliver();
      this.feed.on("back", repeat);
      this.feed.refused.addEventListener("abort", giveUp);
      patience = setTimeout(() => reply.reject(noReply(connection, isSafe)), connection.timeoutSeconds * 1000).unref();
      return await reply.promise;
    } finally {
      clearTimeout(patience);
      this.feed.off("back", repeat);
      this.feed.refused.removeEventListener("abort", giveUp);
      this.#waiting.delete(id);
    }
  }

  async #untilUp(): Promise<void> {
    if (this.feed.isUp) return;
    const { target, timeoutSeconds } = this.#connection;
    const { refused } = this.feed;
    const signal = AbortSignal.any([refused, AbortSignal.timeout(timeoutSeconds * 1000)]);
    await once(this.feed, "back", { signal }).catch(() => {
      refused.throwIfAborted();
      throw new UserError(`"${target.name}" is out of reach, so the line was not sent. Try again when it is back.`);
    });
  }
}

/** Throws if a line could not be sent. It sends nothing. */
export function checkLine(connection: Connection, line: string, isSafe: boolean = isRead(line)): void {
  if (!isSafe && !connection.writable) {
    throw new UserError(
      "That line was not sent, because it could change something and so needs --write. Without that you can ask questions, such as debug.help() or Memory.stats.",
    );
  }
  const excess = JSON.stringify(labelled("0".repeat(8), line)).length - LINE_LIMIT;
  if (excess > 0) throw new UserError(`That line is ${excess} characters too long for the server. Split it up.`);
}

function noReply({ target, timeoutSeconds }: Connection, isSafe: boolean): UserError {
  const doubt = isSafe ? "" : " The line may still have run.";
  return new UserError(
    `No reply from "${target.name}" in ${timeoutSeconds} s.${doubt} The game answers only while it ticks and the bot runs without an error. Check that, and the shard, or raise --timeout.`,
  );
}
