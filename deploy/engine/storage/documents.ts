// The server's query and update language, as far as the engine, the driver and the cron jobs use it.

export type Fields = Record<string, unknown>;

export interface Doc extends Fields {
  _id: string;
}

export interface Update {
  $set?: Fields;
  $merge?: Fields;
  $inc?: Record<string, number>;
  $unset?: Fields;
  $addToSet?: Fields;
  $pull?: Fields;
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** A deep copy with the losses of JSON, which is how values travel to and from the real storage process. */
export function copy<T>(value: T): T {
  if (!isObject(value)) return typeof value === "number" && !Number.isFinite(value) ? (null as T) : value;
  if (Array.isArray(value)) return value.map((item) => copy(item) ?? null) as T;
  if (value instanceof Date) return value.toISOString() as T;
  const result: Fields = {};
  for (const key in value) {
    const item = value[key];
    if (item !== undefined) result[key] = typeof item === "string" ? item : copy(item);
  }
  return result as T;
}

type Test<T> = (value: T) => boolean;

const OPERATORS: Record<string, (operand: never) => Test<never>> = {
  $eq: (operand: unknown) => (value: unknown) => (value ?? null) === operand,
  $ne: (operand: unknown) => (value: unknown) => (value ?? null) !== operand,
  $gt: (operand: number) => (value: number) => value > operand,
  $gte: (operand: number) => (value: number) => value >= operand,
  $lt: (operand: number) => (value: number) => value < operand,
  $lte: (operand: number) => (value: number) => value <= operand,
  $in: (operand: unknown[]) => (value: unknown) => operand.includes(value),
  $nin: (operand: unknown[] | undefined) => (value: unknown) => !operand?.includes(value),
  $exists: (operand: boolean) => (value: unknown) => (value !== undefined) === operand,
  $regex: (operand: string) => (value: string) => new RegExp(operand).test(value),
};

export function matcher(query: Fields): Test<Fields> {
  const tests = Object.entries(query).map(([key, condition]) => clause(key, condition));
  return tests.length === 1 ? tests[0] : (doc) => tests.every((test) => test(doc));
}

function clause(key: string, condition: unknown): Test<Fields> {
  if (key === "$and" || key === "$or") {
    const tests = (condition as Fields[]).map(matcher);
    return key === "$and" ? (doc) => tests.every((test) => test(doc)) : (doc) => tests.some((test) => test(doc));
  }
  const read = reader(key);
  if (!isObject(condition)) return (doc) => read(doc) === condition;
  const tests = Object.entries(condition).map(([name, operand]) => {
    if (!OPERATORS[name]) throw new Error(`The harness's storage lacks the query operator ${name}.`);
    return OPERATORS[name](operand as never);
  });
  return (doc) => tests.every((test) => test(read(doc) as never));
}

function reader(key: string): (doc: Fields) => unknown {
  if (!key.includes(".")) return (doc) => doc[key];
  const path = key.split(".");
  return (doc) => path.reduce<unknown>((value, step) => (isObject(value) ? value[step] : undefined), doc);
}

/** The values to which a query confines a field, if it does so in a way that an index can serve. */
export function pinnedValues(query: Fields, field: string): unknown[] | undefined {
  const condition = query[field];
  if (typeof condition === "string") return [condition];
  if (isObject(condition) && Array.isArray(condition.$in)) return [...new Set(condition.$in)];
  for (const part of (query.$and as Fields[] | undefined) ?? []) {
    const values = pinnedValues(part, field);
    if (values) return values;
  }
  return undefined;
}

/** A new document with the update applied. The old one is left as it was. */
export function updated<T extends Fields>(old: T, update: Update): T {
  const doc: Fields = { ...old, ...copy(update.$set) };
  for (const key in update.$merge) doc[key] = merged(doc[key], copy(update.$merge[key]));
  for (const key in update.$inc) doc[key] = Number(doc[key] || 0) + update.$inc[key];
  for (const key in update.$unset) delete doc[key];
  for (const key in update.$addToSet) doc[key] = [...new Set([...list(doc[key]), update.$addToSet[key]])];
  for (const key in update.$pull) doc[key] = list(doc[key]).filter((item) => item !== update.$pull?.[key]);
  return doc as T;
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function merged(old: unknown, added: unknown): unknown {
  if (!isObject(old) || !isObject(added)) return added;
  const result = (Array.isArray(old) ? [...old] : { ...old }) as Fields;
  for (const key in added) result[key] = merged(old[key], added[key]);
  return result;
}
