// Which orders of one tick the engine drops. `src/kernel/world/gate/tests.rs` holds the intent gate to the same table.
import assert from "node:assert/strict";
import TABLE from "../fixtures/simultaneous-actions.json" with { type: "json" };
import { addOrder } from "../support/industry.ts";
import { type RoomObject, scenario, type World } from "../support/scenario.ts";

const ROOM = "W7N2";
const IDLE = { code: "module.exports.loop = () => {};", gcl: 3 };
const BODY = "3 work, 10 carry, attack, ranged_attack, heal, claim, move";
/** What an order can change, without the ids and tick stamps in which two stagings differ. */
const EFFECTS = ["type", "x", "y", "hits", "store", "energy", "progress", "level", "safeModeAvailable"];

const at = (x: number, y: number) => ({ room: ROOM, x, y });
const ref = ({ _id }: RoomObject) => `Game.getObjectById("${_id}")`;

/** Stages an actor with all that it can act on. Returns each of its orders as code. */
function stage(world: World, actor: string, rival: string): (order: string) => string {
  const controller = world.controller(ROOM);
  world.remove(world.objects({ room: ROOM }).filter(({ type }) => type !== "controller"));
  world.claim(ROOM, { level: 8, safeMode: false });
  world.patch(controller, { safeMode: null, safeModeCooldown: null, safeModeAvailable: 1, reservation: null });
  if (actor === "claimer") world.patch(controller, { user: null, level: 0 });
  if (actor === "contester")
    world.patch(controller, { user: null, level: 0, reservation: { user: rival, endTime: world.time + 100 } });
  const add = (type: string, x: number, y: number, store = {}) => world.addStructure(type, at(x, y), { store });
  const creep =
    actor === "warden"
      ? world.addCreep(`${BODY}, 20 carry`, at(25, 24), { store: { energy: 200, G: 1000 } })
      : world.addCreep(BODY, at(25, 24), { store: { energy: 200 } });
  const friend = ref(world.addCreep("5 work", at(24, 24), { hits: 250, store: {}, ageTime: world.time + 500 }));
  const foe = ref(world.addCreep("20 tough", at(26, 24), { user: rival }));
  world.addCreep("20 tough", at(27, 24), { user: rival });
  const lab = (x: number, store: object) => add("lab", x, 23, store);
  const actors: Record<string, RoomObject> = {
    tower: add("tower", 30, 30, { energy: 100 }),
    lab: lab(23, { energy: 1000, UO: 300 }),
    spawn: add("spawn", 23, 25, { energy: 300 }),
    terminal: add("terminal", 32, 32, { energy: 10_000, H: 1000 }),
    controller,
  };
  if (actor === "busySpawn") {
    const spawning = { name: `unborn${world.time}`, needTime: 99, spawnTime: world.time + 99 };
    world.addCreep("move", actors.spawn, { name: spawning.name, spawning: true });
    world.patch(actors.spawn, { spawning });
    actors.busySpawn = actors.spawn;
  }
  const args: Record<string, string> = {
    generateSafeMode: ref(controller),
    move: "TOP",
    harvest: ref(world.add("source", at(26, 25), { energy: 1000, energyCapacity: 3000, ticksToRegeneration: 300 })),
    attack: foe,
    rangedAttack: foe,
    heal: friend,
    rangedHeal: friend,
    dismantle: ref(world.addStructure("road", at(25, 23))),
    build: ref(world.addSite("road", at(27, 22))),
    repair: ref(world.addStructure("constructedWall", at(28, 22), { hits: 1 })),
    transfer: `${ref(add("container", 24, 23))}, "energy", 10`,
    withdraw: `${ref(add("container", 26, 23, { energy: 100 }))}, "energy", 20`,
    pickup: ref(world.addDrop(40, at(24, 25))),
    drop: '"energy", 30',
    boostCreep: friend,
    runReaction: `${ref(lab(21, { U: 100 }))}, ${ref(lab(22, { O: 100 }))}`,
    spawnCreep: `[MOVE], "new${world.time}"`,
    recycleCreep: friend,
    renewCreep: friend,
    send: '"energy", 500, "W7N3"',
  };
  return (order) => {
    if (order === "deal") return `Game.market.deal(Game.market.getAllOrders()[0].id, 100, "${ROOM}")`;
    return `${ref(actors[actor] ?? creep)}.${order}(${args[order] ?? (order.endsWith("Controller") ? ref(controller) : "")})`;
  };
}

scenario("the engine drops one of two orders exactly where the table says", IDLE, async (world) => {
  world.addStructures("terminal", 1, world.found("W7N3", { level: 8, safeMode: false }));
  world.addRoom(ROOM, { controller: { x: 25, y: 25 } });
  addOrder(world, "buy", "H", 1);
  const rival = world.addPlayer("Rival").id;
  const outcome = async (actor: string, ...orders: string[]) => {
    const calls = orders.map(stage(world, actor, rival));
    assert.equal(await world.bot.console(`[${calls}].join()`), orders.map(() => 0).join(), `${actor}: ${orders}`);
    const left = ({ reservation }: RoomObject) =>
      reservation && (reservation as { endTime: number }).endTime - world.time;
    const effects = (object: RoomObject) => [
      ...EFFECTS.map((key) => object[key]),
      left(object),
      Boolean(object.safeMode),
    ];
    return JSON.stringify(world.objects({ room: ROOM }).map(effects));
  };
  for (const [actor, { orders, conflicts }] of Object.entries(TABLE)) {
    const alone = [await outcome(actor)];
    for (const order of orders) alone.push(await outcome(actor, order));
    assert.equal(new Set(alone).size, alone.length, `each order of a ${actor} has an effect of its own`);
    const dropped = [];
    for (const [index, first] of orders.entries())
      for (const second of orders.slice(index + 1))
        if (alone.includes(await outcome(actor, first, second))) dropped.push(`${first} ${second}`);
    assert.deepEqual(dropped, conflicts, actor);
  }
});
