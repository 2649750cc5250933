// These functions are sent to a player's isolate as text, so they use nothing else from this file. `_evalFn` runs
// them inside the closure of the driver's runtime, which is where the declared names come from.
import type { Fields } from "../storage/documents.ts";

interface Position {
  x: number;
  y: number;
  roomName: string;
}
type Goal = Position & { pos?: Position; range?: number };

declare let nowCpuTime: () => number;
declare const game: { init(...args: unknown[]): unknown };
declare const driver: {
  constants: object;
  evalCode(module: unknown, globals: unknown, returnValue: boolean, timeout?: number): unknown;
  pathFinder: { search(origin: Position, goals: unknown, options?: { roomCallback?(room: string): unknown }): unknown };
};

export function seedRandom(nextRandom: (generator: { state: number }) => number, seed: number): void {
  const generator = { state: seed };
  Math.random = () => nextRandom(generator);
}

/** The engine times scripts by the wall clock, so a busy machine would cut off ticks that used little CPU. */
export function raiseTimeout(milliseconds: number): void {
  const evalCode = driver.evalCode;
  driver.evalCode = (module, globals, returnValue, timeout) =>
    evalCode(module, globals, returnValue, timeout && Math.max(timeout, milliseconds));
}

/**
 * The engine's CPU is wall time, so a script pays for each wait for a core. After every stretch that is long enough
 * to hold such a wait, this takes off what the thread did not use. On an idle machine it changes nothing.
 */
export function leaveOutWaits(): void {
  const SUSPECT_MS = 0.2;
  const globals = globalThis as Fields;
  const threadTime = globals._threadTime as () => number;
  delete globals._threadTime;
  const wallTime = nowCpuTime;
  const checked = { thread: 0, wall: 0, shown: 0 };
  let lastWall = 0;
  let shown = 0;
  nowCpuTime = () => {
    let wall = wallTime();
    if (wall - lastWall > SUSPECT_MS) {
      const thread = threadTime();
      const used = thread - checked.thread < wall - checked.wall ? thread - checked.thread : wall - checked.wall;
      checked.shown = checked.shown + used > shown ? checked.shown + used : shown;
      checked.thread = thread;
      checked.wall = wall = wallTime();
    }
    lastWall = wall;
    return (shown = checked.shown + wall - checked.wall);
  };
  // The thread does other work between ticks, so the reading with which a script starts must be a checked one.
  const init = game.init;
  game.init = (...args) => {
    const scope = init(...args);
    lastWall = -Infinity;
    return scope;
  };
}

/** The engine gives `sim` the coordinates of the world's corner. The server's path finder lacks that rule. */
export function supportSim(corner: string): void {
  const search = driver.pathFinder.search;
  const moved = ({ x, y, roomName }: Position) => ({ x, y, roomName: roomName === "sim" ? corner : roomName });
  driver.pathFinder.search = (origin, goals, options) => {
    const targets = ([goals].flat() as Goal[]).map((goal) => ({ pos: moved(goal.pos ?? goal), range: goal.range }));
    const roomCallback = (room: string) => options?.roomCallback?.(room === corner ? "sim" : room);
    return search(moved(origin), targets, { ...options, roomCallback });
  };
}

/** Replaces the global `_start` with one that takes a tick's data as JSON, and the code only once. */
export function acceptJson(): void {
  const globals = globalThis as Fields;
  const start = globals._start as (data: object) => unknown;
  const { parse } = JSON;
  let userCode: object | undefined;
  globals._start = (code: string, rest: string, objects: string, memory: string) => {
    const data = parse(rest);
    data.userCode = userCode ??= parse(code);
    data.userMemory.data = memory;
    data.roomObjects = {};
    data.userObjects = {};
    for (const object of parse(objects)) {
      data.roomObjects[object._id] = object;
      if (object.user === data.user._id) data.userObjects[object._id] = object;
    }
    return start(data);
  };
}

/** The engine defines all constants anew each tick from a JSON copy. After the first tick that copy can be empty. */
export function defineConstantsOnce(): void {
  const init = game.init;
  game.init = (...args) => {
    const scope = init(...args);
    Object.defineProperty(driver.constants, "toJSON", { value: () => ({}) });
    game.init = init;
    return scope;
  };
}

/**
 * The engine makes 15 arrays of 2,500 holes for each room in sight in each tick, and reads them only by index. While it
 * sets a tick up, this gives it empty objects instead.
 */
export function leaveOutHoles(): void {
  const TILES = 2500;
  const init = game.init;
  const real = Array;
  const sparse = new Proxy(real, {
    construct: (_, args) => (args.length === 1 && args[0] === TILES ? {} : new real(...args)),
  });
  game.init = (...args) => {
    const isOwn = globalThis.Array === real;
    if (isOwn) globalThis.Array = sparse;
    try {
      return init(...args);
    } finally {
      if (isOwn) globalThis.Array = real;
    }
  };
}
