import assert from "node:assert/strict";
import { nextStats, stat } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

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
