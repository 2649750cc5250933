// Presents a Database as the `storage` object of @screeps/common, which on a real server talks to another process.
import type { Database } from "./database.ts";
import { copy, type Doc, type Fields, type Update, updated } from "./documents.ts";

export interface Storage {
  db: Record<string, object>;
  env: object;
  pubsub: object;
  _connect(): Promise<void>;
}

export interface Connection {
  database: Database;
  /** Whether reads hand out the stored documents themselves. Only for code that is known not to change them. */
  sharing: boolean;
}

type BulkOperation =
  { op: "insert"; data: Fields } | { op: "update"; id: string; update: Update } | { op: "remove"; id: string };

interface FindOptions {
  sort?: Record<string, number>;
  offset?: number;
  limit?: number;
}

const SHAREABLE = new Set(["rooms.objects", "users.code"]);

export function attach(storage: Storage, collections: string[], connection: Connection): void {
  storage._connect = async () => {};
  for (const name of collections) storage.db[name] = collectionApi(name, connection);
  Object.assign(storage.env, envApi(connection));
  // Only the game's client listens to these channels.
  Object.assign(storage.pubsub, { publish: async () => {}, subscribe: () => {} });
}

function collectionApi(name: string, connection: Connection): object {
  const docs = () => connection.database.collection(name);
  const handOut = <T>(found: T): T => (connection.sharing && SHAREABLE.has(name) ? found : copy(found));
  return {
    find: async (query?: Fields) => handOut(docs().find(query)),
    findOne: async (query?: Fields) => handOut(docs().find(query)[0] ?? null),
    findEx: async (query: Fields, options: FindOptions) => handOut(page(docs().find(query), options)),
    count: async (query?: Fields) => docs().find(query).length,
    clear: async () => docs().removeWhere(),
    removeWhere: async (query: Fields) => docs().removeWhere(query),
    async insert(added: Fields | Fields[]) {
      return copy(Array.isArray(added) ? added.map((doc) => docs().insert(doc)) : docs().insert(added));
    },
    async update(query: Fields, update: Update, options?: { upsert?: boolean }) {
      const found = docs().find(query);
      for (const doc of found) docs().update(doc._id, update);
      if (found.length > 0) return { modified: found.length };
      if (!options?.upsert) return {};
      docs().insert(updated(Object.assign({}, ...((query.$and as Fields[] | undefined) ?? [query])), update));
      return { inserted: 1 };
    },
    async bulk(operations: BulkOperation[]) {
      const collection = docs();
      for (const operation of operations) {
        if (operation.op === "insert") collection.insert(operation.data);
        else if (operation.op === "update") collection.update(operation.id, operation.update);
        else collection.remove(operation.id);
      }
    },
  };
}

function page(found: Doc[], { sort = {}, offset = 0, limit = Infinity }: FindOptions): Doc[] {
  for (const [field, order] of Object.entries(sort))
    found.sort((a, b) => order * (Number(a[field]) - Number(b[field])));
  return found.slice(offset, offset + limit);
}

function envApi(connection: Connection): object {
  const env = () => connection.database.env;
  const hash = (key: string) => (env()[key] ??= {}) as Fields;
  return {
    get: async (key: string) => env()[key],
    mget: async (keys: string[]) => keys.map((key) => env()[key]),
    set: async (key: string, value: unknown) => (env()[key] = value),
    del: async (key: string) => delete env()[key],
    // Only visuals are set to expire, and the harness takes those from the run's result.
    setex: async () => {},
    hget: async (key: string, field: string) => hash(key)[field],
    hmget: async (key: string, fields: string[]) => fields.map((field) => hash(key)[field] ?? null),
    hset: async (key: string, field: string, value: unknown) => (hash(key)[field] = value),
    hmset: async (key: string, fields: Fields) => Object.assign(hash(key), fields),
    sadd: async (key: string, members: string | string[]) => connection.database.addMembers(key, members),
    smembers: async (key: string) => copy(env()[key] ?? []),
  };
}
