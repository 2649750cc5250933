import { C, type RoomObject, type World } from "../../engine/index.ts";
import type { Case, Figure } from "../case.ts";
import { stageFortress } from "../fortress.ts";
import { Kasami } from "../kasami.ts";
import { isFighter, priceOf, tally, VITAL, WarLedger } from "../war.ts";

const COLONY = { level: 7, safeModes: 1 };
const WARM_TICKS = 1000;
const MOST_TICKS = 100_000;

/** The rival's fighters that come into a room where the bot harvests, and what it harvests. */
function watchFront(world: World, rival: Kasami): { attackers: Map<string, RoomObject>; harvested: number } {
  const front = { attackers: new Map<string, RoomObject>(), harvested: 0 };
  const worked = new Set([world.home]);
  world.onTick(() => {
    const creeps = world.bot.creeps();
    const ours = new Set(creeps.map(({ _id }) => _id));
    for (const room of new Set(creeps.map((creep) => creep.room))) {
      for (const { event, objectId, data } of world.events(room)) {
        if (event !== C.EVENT_HARVEST || !ours.has(objectId)) continue;
        front.harvested += Number(data?.amount);
        worked.add(room);
      }
    }
    for (const creep of rival.player.creeps()) {
      if (worked.has(creep.room) && isFighter(creep)) front.attackers.set(creep._id, creep);
    }
  });
  return front;
}

export default {
  about: "a finished RCL7 base two rooms from KasamiBot, which attacks by itself; --ticks sets the length",
  long: true,
  colonies: 2,
  async run(bench) {
    const world = await bench.world();
    await stageFortress(world, bench.setup.room, COLONY);
    const rival = new Kasami(world);
    const stopNursing = world.onTick(() => rival.nurse());
    await bench.play(world, "KasamiBot builds", WARM_TICKS);
    stopNursing();
    world.onTick(() => rival.goad());
    const [ours, front, start, points] = [
      new WarLedger(world),
      watchFront(world, rival),
      world.time,
      world.bot.controlPoints,
    ];
    await bench.play(world, `against ${rival.room}`, Math.min(bench.setup.ticks, MOST_TICKS));
    const [ticks, attackers] = [world.time - start, [...front.attackers.values()]];
    const count = (key: string, label: string, things: RoomObject[]): Figure => ({
      key,
      label,
      value: things.length,
      unit: "",
      note: tally(things),
    });
    return [
      { key: "ticks", label: "Played", value: ticks, unit: "ticks", note: `against ${rival.room}` },
      { key: "attacks", label: "Attacks that it ordered", value: rival.attacks, unit: "" },
      count("attackers", "Its fighters in rooms that we work", attackers),
      count("killed", "It lost", ours.killed),
      count("lost", "We lost", ours.lost),
      {
        key: "vital",
        label: "Spawns, towers, Storage and terminal lost",
        value: ours.lostOf(...VITAL).length,
        unit: "",
        budget: 0,
      },
      {
        key: "safeMode",
        label: "Safe mode fired after",
        value: ours.safeModeAt === undefined ? null : ours.safeModeAt - start,
        unit: "ticks",
      },
      { key: "spent", label: "We spent", value: ours.spent, unit: "energy" },
      {
        key: "theySpent",
        label: "Those fighters cost it",
        value: attackers.reduce((sum, it) => sum + priceOf(it), 0),
        unit: "energy",
      },
      { key: "harvested", label: "Harvested", value: front.harvested / ticks, unit: "a tick" },
      { key: "upgraded", label: "Upgraded", value: (world.bot.controlPoints - points) / ticks, unit: "a tick" },
      { key: "rivalErrors", label: "Its uncaught errors", value: rival.player.errors.length, unit: "" },
    ];
  },
} satisfies Case;
