import { createHash } from "node:crypto";
import type { RoomObject } from "../types.ts";
import { Collection } from "./collection.ts";
import { copy, type Doc, type Fields } from "./documents.ts";

/** A whole world as plain data. */
export interface Checkpoint {
  collections: Record<string, Doc[]>;
  /** The server's key-value store: the time, raw Memory, segments, event logs, active rooms. */
  env: Fields;
  random: { state: number };
  ids: { issued: number; digits: number };
}

export class Database {
  readonly env: Fields;
  readonly random: Checkpoint["random"];
  readonly objects: Collection<RoomObject>;
  readonly #ids: Checkpoint["ids"];
  readonly #collections = new Map<string, Collection>();

  constructor(checkpoint: Checkpoint) {
    this.env = copy(checkpoint.env);
    this.random = { ...checkpoint.random };
    this.#ids = { ...checkpoint.ids };
    for (const [name, docs] of Object.entries(checkpoint.collections)) {
      for (const doc of docs) this.collection(name).insert(doc);
    }
    this.objects = this.collection("rooms.objects");
  }

  get time(): number {
    return Number(this.env.gameTime);
  }

  collection<T extends Doc = Doc>(name: string): Collection<T> {
    let collection = this.#collections.get(name);
    if (!collection) {
      collection = new Collection(() => this.#newId());
      this.#collections.set(name, collection);
    }
    return collection as Collection<T>;
  }

  /** Adds to a set in the key-value store. */
  addMembers(key: string, members: string | string[]): void {
    this.env[key] = [...new Set(((this.env[key] as string[] | undefined) ?? []).concat(members))];
  }

  checkpoint(): Checkpoint {
    const collections = Object.fromEntries([...this.#collections].map(([name, docs]) => [name, docs.find()]));
    return copy({ collections, env: this.env, random: this.random, ids: this.#ids });
  }

  /** Ids look as random as the server's, but are the same in every run. */
  #newId(): string {
    return createHash("sha1").update(String(this.#ids.issued++)).digest("hex").slice(0, this.#ids.digits);
  }
}
