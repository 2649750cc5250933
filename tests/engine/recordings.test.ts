// Recordings as regression tests. docs/recording.md tells how to add one.
import assert from "node:assert/strict";
import { recorded } from "../support/recording.ts";

recorded("the towers fire on a raid", "raid.qmr", ({ intents }) =>
  assert.match(intents.join("\n"), /tower .*: attack Invader's/),
);
