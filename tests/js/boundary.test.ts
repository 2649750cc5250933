import assert from "node:assert/strict";
import { test } from "node:test";
import { builtBot } from "../../deploy/build/index.ts";

test("the wasm reaches the game through the bridge alone, so that a recording misses nothing", async () => {
  const { main } = await builtBot();
  const [, glue] = /function __wbg_get_imports\(\) \{(.*?)function __wbg_finalize_init/s.exec(main as string) ?? [];
  assert.match(glue, /bridge\.ask\(/);
  assert.doesNotMatch(glue, /\b(Game|RawMemory|Memory|Room|RoomVisual|PathFinder|Date|Math\.random)\b/);
});
