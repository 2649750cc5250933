import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

function leaves(value: unknown, path: string[] = []): [string[], unknown][] {
  if (typeof value !== "object" || value === null) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

/** The keys of the reference page, with `<name>` standing for any one key. */
function documentedKeys(): RegExp[] {
  const page = readFileSync(new URL("../../../docs/stats.md", import.meta.url), "utf8");
  const keys = [...page.matchAll(/^\| `([^`]+)` \|/gm)].map(([, key]) => key);
  return keys.map((key) => new RegExp(`^${key.replaceAll(".", "\\.").replace(/<\w+>/g, "[\\w-]+")}$`));
}

scenario("stats are fresh, finite and documented", { idDigits: 24 }, async (world) => {
  world.found("W7N3", { level: 3 });
  world.found("W8N3");
  await world.run(2);
  await world.run(120, () => assert.ok(world.time - stat(world, "time") <= 10));
  const documented = documentedKeys();
  for (const [path, value] of leaves(world.bot.stats)) {
    const name = path.join(".");
    assert.ok(Number.isFinite(value), name);
    assert.ok(
      documented.some((key) => key.test(name)),
      `${name} is not in docs/stats.md`,
    );
  }
});

scenario("the fixed keys say what the game says", { cpu: 30, gcl: 3 }, async (world) => {
  const spawn = world.found("W7N3", { level: 6 });
  world.addStructures("storage", 1, spawn, { store: { energy: 50_000, H: 7 } });
  world.addStructures("terminal", 1, spawn, { store: { energy: 3000 } });
  world.addStructures("extension", 4, spawn);
  await nextStats(world);
  await nextStats(world);
  const game = {
    time: "Game.time",
    "cpu.limit": "Game.cpu.limit",
    "cpu.bucket": "Game.cpu.bucket",
    "gcl.level": "Game.gcl.level",
    "gcl.progress": "Game.gcl.progress",
    "gcl.progressTotal": "Game.gcl.progressTotal",
    "rooms.W7N3.controllerLevel": "Game.rooms.W7N3.controller.level",
    "rooms.W7N3.controllerProgress": "Game.rooms.W7N3.controller.progress",
    "rooms.W7N3.controllerProgressTotal": "Game.rooms.W7N3.controller.progressTotal",
    "rooms.W7N3.energyAvailable": "Game.rooms.W7N3.energyAvailable",
    "rooms.W7N3.energyCapacityAvailable": "Game.rooms.W7N3.energyCapacityAvailable",
    "rooms.W7N3.storageEnergy": "Game.rooms.W7N3.storage.store.energy",
    "rooms.W7N3.terminalEnergy": "Game.rooms.W7N3.terminal.store.energy",
  };
  for (const [key, expression] of Object.entries(game)) {
    assert.ok(Math.abs(stat(world, key) - world.bot.evaluate<number>(expression)) < 0.001, key);
  }
  assert.ok(stat(world, "cpu.used") > 0);
});

scenario("a lost colony leaves the stats", async (world) => {
  world.found("W7N3");
  await nextStats(world);
  world.abandon();
  world.found("W8N3");
  await nextStats(world);
  assert.deepEqual(Object.keys(world.bot.stats.rooms as object), ["W8N3"]);
});
