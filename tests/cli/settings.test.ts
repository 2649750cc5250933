import assert from "node:assert/strict";
import { test } from "node:test";
import { fromDocument, toDocument } from "../../deploy/settings/choices.ts";
import { parseSettings } from "../../deploy/settings/read.ts";
import { rewritten } from "../../deploy/settings/rewrite.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";

const FILE = `# Our empire
preset: growth
settings:
  remotes:
    rooms: 4 # no more
  economy.buildShare: 0.70
allies: [Alice, 007]
avoid:
  - W1N1 # a fortress
rooms:
  W7N3:
    targets:
      energy: 1000
`;
const DOCUMENT = {
  preset: "growth",
  settings: { "remotes.rooms": 4, "economy.buildShare": 0.7 },
  allies: ["Alice", "007"],
  avoid: ["W1N1"],
  rooms: { W7N3: { targets: { energy: 1000 } } },
};

const read = (text: string) => toDocument(parseSettings("q.yaml", text).choices);

test("a file reads the same however it was saved or spelt", () => {
  const spelt = FILE.replace("settings", "Settings")
    .replace("W7N3", "w7n03")
    .replace("energy: 1000", 'Energy: "1_000"');
  for (const text of [FILE, FILE.replaceAll("\n", "\r\n"), spelt, `---\n${FILE}enemies:\nreserves: ~\n`]) {
    assert.deepEqual(read(text), DOCUMENT);
  }
  const shared = "rooms:\n  W1N1: &a {targets: {H: 1, O: 2}}\n  W2N2:\n    <<: *a\n    targets: {H: 3}";
  assert.deepEqual(read(shared).rooms, { W1N1: { targets: { H: 1, O: 2 } }, W2N2: { targets: { H: 3, O: 2 } } });
});

for (const [text, cause] of [
  ["settings:\n  remotes.room: 4", /line 2: there is no key "remotes.room" in settings; valid: remotes.*remotes.rooms/],
  ["settings:\n  remotes:\n    rooms: 99", /line 3: remotes.rooms takes a whole number from 0 to 24, not "99"/],
  ["targets:\n  H: 1.000", /line 2: H takes a whole number from 0 to 1000000, not "1.000"/],
  ["targets:\n  gold: 1", /line 2: a name under targets is one of .*energy.*, not "gold"/],
  ["remotes.rooms: 4", /line 1: "remotes.rooms" belongs under "settings:"/],
  ["rooms:\n  W1N1:\n    settings:\n      market.creditCap: 5", /line 4: .* holds for the whole empire/],
  ["allies: [Bob]\nenemies: [bob]", /line 2: "bob" is also in line 1/],
  ["allies: Alice, Bob", /line 1: allies takes a list/],
  ["avoid:\n  - north", /line 2: avoid takes a room name/],
  ["settings:\n\tremotes.rooms: 4", /line 2. Indent with spaces/],
] as const)
  test(`a fault is told by its line: ${JSON.stringify(text)}`, () => assert.throws(() => read(text), cause));

test("a pull changes only what differs, and keeps every comment", () => {
  const wanted = {
    ...DOCUMENT,
    settings: { "remotes.rooms": 2, "remotes.range": 1, "economy.buildShare": 0.7, "sign.text": "no: #1" },
    allies: ["007", "true"],
    rooms: { W7N3: { targets: { energy: 1000 }, settings: { "alerts.invaders": false } } },
  };
  const text = rewritten(parseSettings("q.yaml", FILE), fromDocument(wanted))!;
  assert.deepEqual(read(text), wanted);
  assert.match(
    text,
    /^# Our empire\n[^]*    rooms: 2 # no more\n    range: 1\n  economy.buildShare: 0.70\n[^]*W1N1 # a fortress/,
  );
});

test("each command refuses a bad file before it does anything else", async (context) => {
  const sandbox = new Sandbox(context);
  sandbox.write("quartermaster.yaml", "\ufeffpreset: fast");
  sandbox.write("empty.yaml", "# nothing\n");
  const cause = /quartermaster.yaml, line 1: preset takes one of pilot, growth, not "fast"/;
  assertRefused(await sandbox.qm(["settings", "push", "--server", "local"]), cause);
  assertRefused(await sandbox.qm(["demo", "--settings", "quartermaster.yaml"]), cause);
  assertRefused(await sandbox.qm(["server", "--settings", "quartermaster.yaml"]), cause);
  assertRefused(await sandbox.qm(["settings", "check", "--file", "empty.yaml"]), /holds no settings/);
});
