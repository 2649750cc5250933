// Recordings as tests, and the ways in which tests make them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { builtBot } from "../../deploy/build/index.ts";
import { buildOf } from "../../deploy/build/kept.ts";
import { ROOT } from "../../deploy/cli/paths.ts";
import type { World } from "../../deploy/engine/index.ts";
import { fetchRecording, order } from "../../deploy/replay/download.ts";
import { readRecording, writeRecording } from "../../deploy/replay/file.ts";
import { lastTick, parseLine } from "../../deploy/replay/index.ts";
import { type Outcome, type Plan, play } from "../../deploy/replay/play.ts";
import { failure } from "../../deploy/replay/report.ts";
import { WasmMachine } from "../../deploy/replay/wasm.ts";
import { channelTo } from "./operator.ts";

export interface Replayed {
  /** Each as `tick actor: action`, in the words of `qm replay --verbose`. */
  intents: string[];
  log: string[];
  /** The reply to a line such as `debug.why("spawn")`, by default after the last tick that ended well. */
  ask(line: string, tick?: number): Promise<string>;
}

/**
 * Plays all of a recording on today's build, which must not fail. Its intents need not be the recorded ones, and what
 * was never recorded is answered from the nearest tick or left empty, so that no unrelated decision breaks the test.
 */
export async function replayed(file: string): Promise<Replayed> {
  const [recording, build] = [readRecording(file), buildOf(await builtBot())!];
  const playTo = async (rest: Partial<Plan>): Promise<Outcome> => {
    const plan = { isRecordedBuild: false, stopsAtDifference: false, ...rest };
    const outcome = await play(recording, { ...plan, start: (bridge) => new WasmMachine(build, bridge) });
    assert.ok(!outcome.crash, failure(recording, outcome));
    return outcome;
  };
  const { intents, log } = await playTo({});
  return {
    intents: intents.map(({ tick, actor, action }) => `${tick} ${actor}: ${action}`),
    log: log.map(({ line }) => line),
    ask: async (line, tick) =>
      (await playTo({ lines: [parseLine(line)], until: lastTick(recording, tick, true) })).replies[0].text,
  };
}

/** A test of a file in tests/fixtures/recordings. Without `check` it asserts that the bot gets through. */
export function recorded(name: string, file: string, check?: (replay: Replayed) => unknown): void {
  test(name, async () => {
    const replay = await replayed(join(ROOT, "tests/fixtures/recordings", file));
    await check?.(replay);
  });
}

/** Does what `qm record --ticks` does, on the harness. */
export async function recordTicks(world: World, ticks: number, file: string): Promise<string> {
  writeRecording(file, await order(channelTo(world), ticks, () => world.run(ticks)));
  return file;
}

export async function fetchLast(world: World, kind: "ordered" | "fault", file: string): Promise<string> {
  writeRecording(file, await fetchRecording(channelTo(world), kind));
  return file;
}
