// Drills O1 and O7, and a source that would lose energy: where workers are not sent.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew } from "../../support/crew.ts";
import { ask } from "../../support/operator.ts";
import { remotes } from "../../support/outside.ts";
import { Hostile, scenario, type World } from "../../support/scenario.ts";

type Ground = (x: number, y: number) => string;

/** A plain room with a gate in the middle of each named side. */
function addRoom(world: World, name: string, gates: string, sources: number[][], ground: Ground = () => "."): void {
  const isGate = (x: number, y: number) =>
    (Math.abs(x - 25) < 3 && gates.includes(y === 0 ? "n" : "s") && y % 49 === 0) ||
    (Math.abs(y - 25) < 3 && gates.includes(x === 0 ? "w" : "e") && x % 49 === 0);
  const natural = [...sources, [15, 15]].map(String);
  const tile = (x: number, y: number) =>
    x % 49 === 0 || y % 49 === 0 ? (isGate(x, y) ? "." : "#") : natural.includes(`${x},${y}`) ? "#" : ground(x, y);
  const terrain = Array.from({ length: 50 }, (_, y) => Array.from({ length: 50 }, (_, x) => tile(x, y)).join(""));
  world.addRoom(name, { terrain, controller: { x: 15, y: 15 }, sources: sources.map(([x, y]) => ({ x, y })) });
}

const activeRooms = (world: World) =>
  remotes(world)
    .filter(({ lifecycle }) => lifecycle === "active")
    .map(({ room }) => room);

/** Plays with free spawning. */
function playUntil(world: World, condition: () => boolean, limit: number): Promise<number> {
  return world.until(condition, { limit, eachTick: () => world.fillEnergy() });
}

scenario("O1: remotes across both seams are worked, and a closed or walled neighbour is left alone", async (world) => {
  addRoom(world, "W1N1", "nesw", [[30, 30]]);
  for (const highway of ["W0N1", "E0N1"]) addRoom(world, highway, "ew", []);
  for (const highway of ["W1N0", "W1S0"]) addRoom(world, highway, "ns", []);
  addRoom(world, "E1N1", "w", [[4, 25]]);
  addRoom(world, "W1S1", "n", [[25, 4]]);
  addRoom(world, "W2N1", "e", [[40, 25]]);
  addRoom(world, "W1N2", "s", [[25, 40]]);
  world.closeRoom("W2N1");
  await stageColony(world, "W1N1", { level: 2 });
  for (let x = 22; x <= 28; x++) world.addStructure("constructedWall", { x, y: 1 }, { hits: 0, hitsMax: 0 });
  await playUntil(world, () => activeRooms(world).length === 2, 1200);
  assert.deepEqual(activeRooms(world).sort(), ["E1N1", "W1S1"]);
  assert.match(await ask(world, "scouting()"), /^W1N2 could not be reached, and is left until tick \d+\.$/m);
  assert.match(await ask(world, 'why("remote", "W2N1")'), /has not been seen yet/);
});

scenario("O7: no worker is sent to keepers or towers, through their rooms, or onto a portal", async (world) => {
  // The ring leads to W3N1 by the towers' room, or the long way by the north.
  addRoom(world, "W2N2", "nesw", [[30, 30]]);
  addRoom(world, "W1N2", "w", [[5, 25]]);
  addRoom(world, "W2N1", "nw", [[25, 5]]);
  addRoom(world, "W3N1", "ne", [[30, 20]]);
  addRoom(world, "W3N2", "se", []);
  addRoom(world, "W2N3", "", []);
  world.add("keeperLair", { x: 7, y: 22, room: "W1N2" }, { nextSpawnTime: 100_000 });
  const rival = new Hostile(world).player.id;
  world.claim("W2N1", { level: 3, user: rival, safeMode: false });
  world.addStructure("tower", { x: 20, y: 20, room: "W2N1" }, { user: rival });
  for (let x = 30; x <= 40; x++)
    world.add("portal", { x, y: 65 - x, room: "W3N2" }, { destination: { room: "W9N9", x: 25, y: 25 } });
  await stageColony(world, "W2N2", { level: 2 });
  const visited = new Set<string>();
  world.onTick(() =>
    ["harvester", "hauler"].flatMap((role) => crew(world, role)).forEach(({ room }) => visited.add(room)),
  );
  await playUntil(world, () => activeRooms(world).includes("W3N1"), 1200);
  assert.deepEqual([...visited].sort(), ["W2N2", "W3N1", "W3N2"]);
  assert.match(await ask(world, 'why("remote", "W1N2")'), /keepers/);
  assert.match(await ask(world, 'why("remote", "W2N1")'), /1 hostile towers/);
});

scenario("a source that would lose energy is refused with its figures", async (world) => {
  addRoom(world, "W1N2", "w", [[30, 30]]);
  const maze = (x: number, y: number) => (x % 6 === 0 && (x % 12 === 0 ? y > 2 : y < 47) && x < 45 ? "#" : "~");
  addRoom(world, "W2N2", "e", [[2, 25]], maze);
  await stageColony(world, "W1N2", { level: 2 });
  await playUntil(world, () => world.bot.rawMemory.includes('"way":{'), 400);
  await world.run(30);
  assert.match(
    await ask(world, 'why("remote", "W2N2")'),
    /would yield 4\.7 a tick and cost \d+\.\d, over a round trip of \d{4} ticks/,
  );
  assert.deepEqual(remotes(world), []);
});
