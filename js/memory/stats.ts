/** `Memory.stats` is shared: the player's own keys stay beside ours, at any depth. */

type Tree = Record<string, unknown>;

/** Our keys below one object. A number has none, and `*` stands for any name. */
export type Outline = Map<string, Outline>;

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads paths such as `rooms.*.cpu`, one a line. */
export function outlineOf(paths: string): Outline {
  const root: Outline = new Map();
  for (const path of paths.split("\n")) {
    let at = root;
    for (const key of path.split(".")) at = at.get(key) ?? (at.set(key, new Map()).get(key) as Outline);
  }
  return root;
}

/** All that is not ours. Undefined when there is nothing. */
export function playersPart(stats: unknown, ours: Outline): Tree | undefined {
  if (!isTree(stats)) return undefined;
  const entries = Object.entries(stats).flatMap(([key, value]) => {
    const inner = ours.get(key) ?? ours.get("*");
    const isOurShape = inner && (inner.size > 0 ? isTree(value) : typeof value === "number");
    const part = isOurShape ? playersPart(value, inner) : value;
    return part === undefined ? [] : [[key, part] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Where both have a key, ours wins: dashboards rely on it. */
export function merged(ours: Tree, theirs: Tree): Tree {
  const shared = Object.entries(ours).map(([key, value]) => {
    const other = theirs[key];
    return [key, isTree(value) && isTree(other) ? merged(value, other) : value];
  });
  return { ...theirs, ...Object.fromEntries(shared) };
}
