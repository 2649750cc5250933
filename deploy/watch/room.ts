import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import type { LiveConsole } from "../live/console.ts";
import { NoSuchRoom, readTerrain, roomChannel } from "../live/room.ts";
import type { Stats } from "../live/stats.ts";
import { readBriefing } from "./briefing.ts";
import { Chore } from "./chore.ts";
import { Mirror } from "./mirror.ts";
import type { Pace } from "./pace.ts";
import type { Briefing, Send } from "./protocol.ts";

const TOO_MANY_ROOMS =
  "This room stands still, because the server shows an account only two rooms at a time. Close one, here or in the game.";

/** What all rooms in view share. */
export interface Source {
  connection: Connection;
  live: LiveConsole;
  pace: Pace;
  terrains: Map<string, string>;
  stats: Stats;
}

/** A room that pages are looking at: its objects from the socket, and what the bot says of it. */
export class RoomInView {
  readonly viewers = new Set<Send>();
  readonly briefing: Chore;
  readonly #name: string;
  readonly #channel: string;
  readonly #source: Source;
  readonly #terrain: Chore;
  #mirror: Mirror | undefined;
  #isFollowed = false;
  #isRefused = false;
  #isMissing = false;
  #lastBriefing: Briefing | undefined;

  constructor(name: string, source: Source) {
    [this.#name, this.#source] = [name, source];
    this.#channel = roomChannel(source.connection.target, name);
    const { terrain, briefings, refreshMs } = source.pace;
    this.#terrain = new Chore(terrain, refreshMs, () => this.#readTerrain());
    this.briefing = new Chore(briefings, refreshMs, () => this.#brief());
  }

  get troubles(): string[] {
    const wait = this.#isFollowed || this.#isMissing ? 0 : this.#source.pace.terrain.waitSeconds;
    const rationed = wait > 1 && "This room opens within a minute. The watch keeps within the server's rate limit.";
    const all = [this.#terrain.trouble || rationed, this.#isRefused && TOO_MANY_ROOMS, this.briefing.trouble];
    return all.filter((trouble) => typeof trouble === "string");
  }

  join(send: Send): void {
    this.viewers.add(send);
    this.#showWhole(send);
    if (this.#lastBriefing) send("briefing", this.#lastBriefing);
  }

  /** Does what is due. */
  tend(): void {
    if (this.#isMissing || this.viewers.size === 0) return;
    if (this.#source.terrains.has(this.#name)) this.#follow();
    else this.#terrain.doIfDue();
    this.briefing.doIfDue();
  }

  /** Returns whether the room is done with. A server that is still opening it would never hear that we have left. */
  leaveIfUnwatched(): boolean {
    const { feed } = this.#source.live;
    const isOpening = this.#isFollowed && feed.isUp && !this.#mirror && !this.#isRefused;
    if (this.viewers.size > 0 || isOpening) return false;
    if (this.#isFollowed) feed.unfollow(this.#channel);
    return true;
  }

  /** After a reconnection the server begins again with all objects, and says nothing of those that went meanwhile. */
  forget(): void {
    this.#mirror = undefined;
  }

  receive(channel: string, message: unknown): void {
    if (channel === `err@${this.#channel}`) this.#isRefused = true;
    if (channel !== this.#channel || !this.#isFollowed) return;
    const { connection, live } = this.#source;
    const isFirst = !this.#mirror;
    this.#mirror ??= new Mirror(live.feed.userId, (text) => connection.printable(text));
    this.#isRefused = false;
    const change = this.#mirror.apply(message);
    for (const send of this.viewers) {
      if (isFirst) this.#showWhole(send);
      else send("room", change);
    }
  }

  #showWhole(send: Send): void {
    const terrain = this.#source.terrains.get(this.#name);
    if (terrain && this.#mirror) send("room", { ...this.#mirror.whole, ground: { name: this.#name, terrain } });
  }

  #follow(): void {
    if (!this.#isFollowed) this.#source.live.feed.follow(this.#channel);
    this.#isFollowed = true;
  }

  async #readTerrain(): Promise<void> {
    try {
      this.#source.terrains.set(this.#name, await readTerrain(this.#source.connection, this.#name));
    } catch (error) {
      this.#isMissing = error instanceof NoSuchRoom;
      throw error;
    }
    this.tend();
  }

  async #brief(): Promise<void> {
    const { ok, text } = await this.#source.live.ask(`debug.watch("${this.#name}")`);
    if (!ok) {
      throw new UserError(
        "The map, the alerts and the answers are missing, because the live code is another bot or an older Quartermaster. 'qm deploy' installs this one.",
      );
    }
    this.#lastBriefing = readBriefing(text, this.#source.stats);
    for (const send of this.viewers) send("briefing", this.#lastBriefing);
  }
}
