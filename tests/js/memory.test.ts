import assert from "node:assert/strict";
import { test } from "node:test";
import { Loader, MEMORY_LIMIT } from "../support/loader.ts";

const text = (length: number) => JSON.stringify("x".repeat(length));

test("sections are written beside foreign keys, and only in a tick that changes one", () => {
  const foreign = '{"creeps":{"bob":{"role":"grüße 🐝"}},"__proto__":{"a":1},"a \\"key\\"":null';
  const loader = new Loader(`${foreign},"qm_a":1}`);
  loader.once((bridge) => bridge.writeSection("b", `[${bridge.readSection("a", false)}]`));
  assert.equal(loader.raw, `${foreign},"qm_a":1,"qm_b":[1]}`);
  loader.tick();
  assert.deepEqual([loader.writes, loader.boots.length, loader.logs], [1, 1, []]);
});

test("raw memory that is no JSON object is set aside whole, and told of once", () => {
  for (const raw of ['{"qm_a":{"v":1,"da', "undefined", "null", "[1]", '"text"', "\uFEFF{}", "\ud83d"]) {
    const loader = new Loader(raw);
    loader.tick();
    loader.tick();
    assert.equal(loader.memory.qm_aside.memory.text, raw);
    assert.match(loader.logs.join("\n"), /^\[warn] raw memory is not a JSON object: .*Memory\.qm_aside\.memory$/);
  }
});

test("an unreadable section moves aside alone, and a long one is cut", () => {
  const loader = new Loader(`{"qm_a":[1],"qm_b":${text(500_000)},"qm_c":3,"qm_aside":"spoilt too"}`);
  loader.once((bridge) => ["a", "b", "absent"].forEach((name) => bridge.setAside(name, "no version")));
  const { qm_aside: aside, ...rest } = loader.memory;
  assert.deepEqual(rest, { qm_c: 3 });
  assert.deepEqual(Object.keys(aside), ["a", "b"]);
  assert.deepEqual(aside.a, { tick: 1, cause: "Memory.qm_a is unreadable (no version)", text: "[1]" });
  assert.equal(aside.b.text.length, 200_000);
  assert.match(loader.logs[1], /its first 200000 characters are set aside/);
});

test("the loop gets a scratch Memory, and the console the real one of that tick", () => {
  const loader = new Loader("not JSON");
  loader.onTick = (bridge) => {
    loader.evaluate("(Memory.creeps ??= {}).spawned = {}");
    bridge.writeStats(`{"time":${loader.time}}`);
  };
  assert.deepEqual(loader.tick(["Memory.stats.time", "Memory.creeps"]), [1, undefined]);
  assert.deepEqual(Object.keys(loader.memory), ["qm_aside", "stats"]);
});

test("an edit of a section restarts the bot on it; reading, or editing a foreign key, does not", () => {
  const loader = new Loader();
  loader.once((bridge) => bridge.writeSection("a", '{"share":1.0,"9":1e3}'));
  loader.tick(["Memory.qm_a"]);
  loader.tick(["Memory.note = 'mine'"]);
  loader.once((bridge) => bridge.writeStats("{}"));
  assert.deepEqual([loader.boots.length, loader.memory.note], [1, "mine"]);

  loader.tick(["Memory.qm_a.share = 2"]);
  loader.once((bridge) => assert.equal(JSON.parse(bridge.readSection("a", false)!).share, 2));
  loader.tick(["delete Memory.qm_a"]);
  loader.tick();
  assert.deepEqual(loader.boots, [[], [], []]);
});

test("a command and edits of Memory in the same tick all last", () => {
  const loader = new Loader();
  loader.onCommand = (bridge) => (bridge.writeSection("a", "1"), "set");
  loader.tick(["Memory.before = 1", "debug.set()", "Memory.after = Memory.qm_a"]);
  assert.deepEqual(loader.memory, { before: 1, qm_a: 1, after: 1 });
});

test("at the size limit our stats go first, then evidence, what was set aside, and the largest foreign key", () => {
  const keys = { small: 1000, large: 5000, qm_aside: 2000, qm_evidence: 2000 };
  const loader = new Loader(
    `{${Object.entries(keys).map(([key, length]) => `"${key}":${text(length)}`)},"stats":{"time":1}}`,
  );
  const shedBy = (excess: number): string[] => {
    const before = loader.memory;
    const room = MEMORY_LIMIT - JSON.stringify({ ...before, qm_vital: "" }).length;
    loader.once((bridge) => {
      bridge.defineStats("time");
      bridge.readSection("evidence", true);
      bridge.writeSection("vital", text(room + excess));
    });
    const after = loader.memory;
    assert.equal(after.qm_vital.length, room + excess);
    return Object.keys(before).filter((key) => !(key in after));
  };
  assert.deepEqual([0, 1, 1, 1, 1, 1].map(shedBy), [
    [],
    ["stats"],
    ["qm_evidence"],
    ["qm_aside"],
    ["large"],
    ["small"],
  ]);
  assert.equal(loader.logs.length, 5);
  assert.match(loader.logs[3], /size limit: dropped Memory\.large/);
});

test("at the size limit the stalest dossiers go, and nothing of the player's while anything of ours can", () => {
  const dossiers = Object.fromEntries([300, 100, 200].map((seen) => [`W${seen}N1`, { seen, facts: "x".repeat(9000) }]));
  const players = {
    mine: "x".repeat(9000),
    stats: { time: 1, mine: 2 },
    qm_aside: { settings: 3, ledger: "x".repeat(99) },
  };
  const loader = new Loader(JSON.stringify({ ...players, qm_intel: { v: 1, data: { dossiers } } }));
  const overflow = (excess: number) => {
    const room = MEMORY_LIMIT - JSON.stringify({ ...loader.memory, qm_vital: "" }).length;
    loader.once((bridge) => {
      bridge.defineStats("time");
      bridge.readSection("intel", true);
      bridge.writeSection("vital", text(room + excess));
    });
    const { qm_vital: _, ...rest } = loader.memory;
    return rest;
  };
  const { qm_intel: intel, ...rest } = overflow(1);
  assert.deepEqual([Object.keys(intel.data.dossiers), rest], [["W300N1", "W200N1"], players]);
  const ours = JSON.stringify(intel).length + 100;
  assert.deepEqual(overflow(ours), { mine: players.mine, stats: { mine: 2 }, qm_aside: { settings: 3 } });
});

test("vital state past the limit drops nothing in vain, and is saved again once it fits", () => {
  const loader = new Loader('{"mine":1,"qm_vital":1}');
  for (let tick = 0; tick < 3; tick++) loader.once((bridge) => bridge.writeSection("vital", text(MEMORY_LIMIT)));
  assert.deepEqual(loader.memory, { mine: 1, qm_vital: 1 });
  assert.match(loader.logs.join("\n"), /^[^\n]*cannot be saved$/);
  loader.once((bridge) => bridge.writeSection("vital", "2"));
  assert.deepEqual(loader.memory, { mine: 1, qm_vital: 2 });
});
