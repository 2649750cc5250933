import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { digestOf, readMap } from "../../../deploy/engine/map-file/read.ts";
import { AWKWARD_MAP, plainRoom } from "../../support/maps.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { SOURCE_KEEPER, World } from "../../support/scenario.ts";

const CONTROLLER = { type: "controller", x: 10, y: 10 };

test("a map reads the same however it was saved", (context) => {
  const sandbox = new Sandbox(context);
  const text = readFileSync(AWKWARD_MAP, "utf8");
  const { rooms }: { rooms: { room: string }[] } = JSON.parse(text);
  const forms = {
    "from Windows": `\uFEFF${JSON.stringify({ rooms }, null, 2).replaceAll("\n", "\r\n")}`,
    "a bare list": JSON.stringify(rooms),
    "in another order": JSON.stringify(rooms.toReversed()),
    "with extra keys": JSON.stringify({ width: 2, rooms: rooms.map((room) => ({ ...room, x: 1, note: "<b>" })) }),
    "with types in capitals": text.replaceAll('"source"', '"Source"'),
    "in lower case": text.replace(/E\d+N\d+/g, (name) => name.toLowerCase()),
  };
  for (const [form, content] of Object.entries(forms)) {
    assert.equal(digestOf(readMap(sandbox.write(form, content))), digestOf(readMap(AWKWARD_MAP)), form);
  }
});

test("a bad map is refused with its cause", (context) => {
  const sandbox = new Sandbox(context);
  const refusals: [unknown, RegExp][] = [
    [null, /no list of "rooms"/],
    [{ rooms: [] }, /lists no room/],
    [["W1N1"], /room number 1 must be an object/],
    [[plainRoom("W1N1"), plainRoom("<b>")], /"room" of room number 2 must be a room name/],
    [[plainRoom("W127N1")], /numbers up to 126/],
    [[plainRoom("W1N1"), plainRoom("w1n1")], /lists W1N1 twice/],
    [[plainRoom("W1N1", [], { terrain: "010" })], /"terrain" of room W1N1 must be 2,500 digits/],
    [[plainRoom("W1N1", [], { status: "shut" })], /"status" of room W1N1 must be "normal" or/],
    [[plainRoom("W1N1", [{ ...CONTROLLER, x: 50 }])], /"objects.0.x" of room W1N1 must be a whole number/],
    [[plainRoom("W1N1", [{ ...CONTROLLER, type: "mineral" }])], /"objects.0.mineralType" of room W1N1/],
    [[plainRoom("W1N1", [{ ...CONTROLLER, type: "source." }])], /"objects.0.type" of room W1N1 must be one word/],
    [[plainRoom("W1N1", [CONTROLLER, CONTROLLER])], /W1N1 has more than one controller/],
  ];
  for (const [map, cause] of refusals) assert.throws(() => readMap(sandbox.write("map", JSON.stringify(map))), cause);
  assert.throws(() => readMap(sandbox.write("cut", '{"rooms":[{')), /not JSON in UTF-8, or is cut short/);
  assert.throws(() => readMap(sandbox.path("none")), /cannot be read \(ENOENT\)/);
  assert.throws(() => readMap(sandbox.home), /is no file/);
  truncateSync(sandbox.write("huge", ""), 129 * 2 ** 20);
  assert.throws(() => readMap(sandbox.path("huge")), /is over 128 MiB/);
});

test("the dump of a world in play starts afresh, inside a closed edge", async (context) => {
  const rooms = [
    plainRoom("E1S1", [
      { ...CONTROLLER, user: "gone", level: 8, upgradeBlocked: 9_000_000 },
      { type: "source", x: 20, y: 10, energy: 0, energyCapacity: 3000, nextRegenerationTime: 9_000_000 },
      { type: "mineral", x: 30, y: 10, mineralType: "K", density: 4, mineralAmount: 0 },
      { type: "extractor", x: 30, y: 10 },
      { type: "spawn", x: 25, y: 25, user: "gone" },
      { type: "portal", x: 5, y: 40, destination: { room: "w40n40", x: 7, y: 8 }, decayTime: 1 },
      { type: "portal", x: 6, y: 40, destination: { shard: "shard2", room: "W40N40" } },
    ]),
    plainRoom("E2S1", [{ type: "keeperLair", x: 9, y: 9, nextSpawnTime: 9_000_000 }]),
    plainRoom("E1S2", [CONTROLLER], { status: "out of borders" }),
    plainRoom("W40N40", [], { novice: Date.now() + 3_600_000 }),
  ];
  const map = new Sandbox(context).write("map.json", JSON.stringify(rooms));
  const world = await World.create({ map, code: "exports.loop = () => {};" });
  context.after(() => world.close());
  const objects = world.objects({ room: "E1S1" }).map(({ _id, room: _room, x: _x, y: _y, ...fields }) => fields);
  assert.deepEqual(objects, [
    { type: "controller", level: 0 },
    { type: "source", energy: 1500, energyCapacity: 1500, ticksToRegeneration: 300 },
    { type: "mineral", mineralType: "K", density: 4, mineralAmount: 100_000 },
    { type: "portal", destination: { room: "W40N40", x: 7, y: 8 } },
  ]);
  assert.throws(() => world.found("E1S2"), /E1S2 is closed\. Choose one that can be claimed, such as E1S1\./);
  assert.throws(() => world.found("W7N3"), /no room W7N3\. .* E1S1\./);

  world.found("E1S1");
  const [traveller, stayer] = [world.addCreep("move", { x: 5, y: 40 }), world.addCreep("move", { x: 0, y: 20 })];
  await world.run(310);
  assert.deepEqual([world.get(traveller)?.room, world.get(stayer)?.room], ["W40N40", "E1S1"]);
  assert.equal(world.objects({ room: "E2S1", user: SOURCE_KEEPER }).length, 1);
  const statuses = `["E1S1", "E1S2", "E0S1", "W40N40"].map((room) => Game.map.getRoomStatus(room).status).join()`;
  assert.equal(await world.bot.console(statuses), "normal,closed,closed,novice");
  const search = `PathFinder.search(new RoomPosition(1, 20, "E1S1"), new RoomPosition(25, 25, "E0S1")).incomplete`;
  assert.equal(await world.bot.console(search), "true");
});
