// Graphite queries over the keys of Memory.stats, as `qm stats` sends them.

export const DATASOURCE = { type: "graphite", uid: "graphite" };

/** The nodes before a key: `screeps` and the server. */
const PREFIX_NODES = 2;

export interface Query {
  /** The key of Memory.stats that it reads, with `*` or `$room` for a name. */
  key: string;
  target: string;
}

function path(key: string): string {
  return `screeps.$server.${key}`;
}

/** Without a label, each series is called by what the key's `*` stands for, or else by its last word. */
function named(key: string, series: string, label?: string): Query {
  const words = key.split(".");
  const node = PREFIX_NODES + (words.includes("*") ? words.indexOf("*") : words.length - 1);
  return { key, target: label ? `alias(${series}, '${label}')` : `aliasByNode(${series}, ${node})` };
}

export function level(key: string, label?: string): Query {
  return named(key, path(key), label);
}

/** The rate of a running total of either sign, in game ticks, whose length varies from hour to hour. */
export function perTick(key: string, label?: string): Query {
  return named(
    key,
    `divideSeries(nonNegativeDerivative(absolute(${path(key)})), nonNegativeDerivative(${path("time")}))`,
    label,
  );
}

/** A progress, as a share of the total that is published beside it. */
export function percent(key: string, label: string): Query {
  return named(key, `asPercent(${path(key)}, ${path(`${key}Total`)})`, label);
}

/** The SDK has no builder for Graphite's queries, which are one line of text. */
export function graphiteQuery(refId: string, target: string) {
  return {
    build: () => ({ refId, target, datasource: DATASOURCE, textEditor: true, _implementsDataqueryVariant() {} }),
  };
}
