import { copy, type Doc, type Fields, matcher, pinnedValues, type Update, updated } from "./documents.ts";

const INDEXED_FIELDS = ["room", "user", "type"];

/**
 * Documents by id, indexed by room, user and type. A stored document is never changed, only replaced, so readers
 * that do not write may share it, and its identity tells whether it has changed.
 */
export class Collection<T extends Doc = Doc> {
  readonly #docs = new Map<string, T>();
  readonly #indexes = INDEXED_FIELDS.map((field) => ({ field, groups: new Map<unknown, Map<string, T>>() }));
  readonly #newId: () => string;

  constructor(newId: () => string) {
    this.#newId = newId;
  }

  get(id: string): T | undefined {
    return this.#docs.get(id);
  }

  find(query: Fields = {}): T[] {
    return this.#candidates(query).filter(matcher(query));
  }

  insert(fields: Fields): T {
    const doc = copy(fields) as T;
    doc._id ||= this.#newId();
    this.#put(doc, this.#docs.get(doc._id));
    return doc;
  }

  update(id: string, update: Update): void {
    const old = this.#docs.get(id);
    if (old) this.#put(updated(old, update), old);
  }

  remove(id: string): void {
    const doc = this.#docs.get(id);
    if (!doc) return;
    this.#docs.delete(id);
    for (const { field, groups } of this.#indexes) groups.get(doc[field])?.delete(id);
  }

  removeWhere(query: Fields = {}): void {
    for (const doc of this.find(query)) this.remove(doc._id);
  }

  #put(doc: T, old: T | undefined): void {
    this.#docs.set(doc._id, doc);
    for (const { field, groups } of this.#indexes) {
      const value = doc[field];
      if (old && old[field] !== value) groups.get(old[field])?.delete(doc._id);
      if (value === undefined) continue;
      if (!groups.has(value)) groups.set(value, new Map());
      groups.get(value)?.set(doc._id, doc);
    }
  }

  #candidates(query: Fields): T[] {
    const ids = pinnedValues(query, "_id");
    if (ids) return ids.flatMap((id) => this.#docs.get(id as string) ?? []);
    for (const { field, groups } of this.#indexes) {
      const values = pinnedValues(query, field);
      if (!values) continue;
      const found: T[] = [];
      for (const value of values) groups.get(value)?.forEach((doc) => found.push(doc));
      return found;
    }
    return [...this.#docs.values()];
  }
}
