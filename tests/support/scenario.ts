import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { World, type WorldOptions } from "../../deploy/engine/index.ts";

export * from "../../deploy/engine/index.ts";
export { Recorder } from "../../deploy/report/recorder.ts";

interface ScenarioOptions extends WorldOptions {
  /** Without this, an uncaught error or a timeout in the bot fails the scenario. */
  allowErrors?: boolean;
}

type Play = (world: World, context: TestContext) => Promise<void> | void;

/** A test that is given a fresh stock world, with the built bot uploaded and no colony founded yet. */
export function scenario(name: string, ...args: [Play] | [ScenarioOptions, Play]): void {
  const [{ allowErrors, ...options }, play] = args.length === 1 ? [{} as ScenarioOptions, args[0]] : args;
  test(name, async (context) => {
    const world = await World.create(options);
    try {
      await play(world, context);
      if (!allowErrors) assert.deepEqual(world.bot.errors.slice(0, 3), [], "the bot had uncaught errors");
    } finally {
      await world.close();
    }
  });
}
