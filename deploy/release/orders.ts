// A section from a backup holds orders that may since have been carried out or cancelled. None may run again.
import type { Mapping } from "../live/credentials-file.ts";

/** A section that is fit to be restored, and the operator's orders that it no longer holds. */
export interface Settled {
  section: unknown;
  dropped: string[];
}

/** The saved section, with only the orders that the newer one still has, and those as far on as they are there. */
export function settleOrders(key: string, saved: unknown, newer: unknown): Settled {
  const section: unknown = structuredClone(saved);
  const [data, latest] = [section, newer].map((each) => record(record(each).data));
  if (key === "qm_industry") return { section, dropped: settleIndustry(data, latest) };
  return { section, dropped: key === "qm_colonising" ? settleColonising(data, latest) : [] };
}

function settleIndustry(data: Mapping, latest: Mapping): string[] {
  takeFigures(data, latest);
  takeFigures(record(data.purse), record(latest.purse));
  // A deal that was under way would be settled against today's credits.
  delete record(data.purse).open;
  return Object.entries(record(data.colonies)).flatMap(([room, colony]) =>
    keepOpen(record(colony), record(record(latest.colonies)[room]), "tasks", ["id", "work", "resource"])
      .filter(({ origin }) => origin === "operator")
      .map(({ work, left, resource }) => `${work} ${left} ${resource} in ${room}`),
  );
}

function settleColonising(data: Mapping, latest: Mapping): string[] {
  return [
    ...keepOpen(data, latest, "ventures", ["target"]).map(({ target }) => `colonise ${target}`),
    ...keepOpen(data, latest, "evacuations", ["room"]).map(({ room }) => `abandon ${room}`),
  ];
}

/** Keeps the entries of a list that the newer list also has. Returns the others. */
function keepOpen(owner: Mapping, latest: Mapping, list: string, identity: string[]): Mapping[] {
  const [kept, dropped]: Mapping[][] = [[], []];
  for (const entry of records(owner[list])) {
    const twin = records(latest[list]).find((other) => identity.every((field) => other[field] === entry[field]));
    // Where a figure has changed its name or form, there is no telling how far the order has got.
    const isKnown = twin !== undefined && takeFigures(entry, twin);
    (isKnown ? kept : dropped).push(entry);
  }
  if (dropped.length > 0) owner[list] = kept;
  return dropped;
}

/** Brings a record's numbers up to date, and leaves its form alone. Returns whether each had a newer value. */
function takeFigures(saved: Mapping, latest: Mapping): boolean {
  const figures = Object.keys(saved).filter((field) => Number.isInteger(saved[field]));
  const known = figures.filter((field) => Number.isInteger(latest[field]));
  for (const field of known) saved[field] = latest[field];
  return known.length === figures.length;
}

function record(value: unknown): Mapping {
  return Object(value);
}

function records(value: unknown): Mapping[] {
  return Array.isArray(value) ? value.map(record) : [];
}
