import type { World } from "../../engine/index.ts";
import type { Case } from "../case.ts";
import { mean, statsOf } from "../cpu.ts";

const COLONIES = 20;
const PLANS = 40;
const IDLE_TICKS = 700;
const BUDGETS = { balance: 0.15, idle: 0.05 };
const WORKS = { storage: 1, terminal: 1, factory: 1, lab: 10 };

/** No creep is born and no site is placed, so that twenty colonies tick quickly. */
const STILL = `StructureSpawn.prototype.spawnCreep = () => ERR_BUSY;
  Room.prototype.createConstructionSite = () => ERR_INVALID_TARGET;`;

function found(world: World, room: string): void {
  const spawn = world.found(room, { level: 8 });
  for (const [type, count] of Object.entries(WORKS)) world.addStructures(type, count, spawn);
  world.patch(world.bot.owned("storage", room), { store: { energy: 200_000 } });
}

export default {
  about: `${COLONIES} RCL8 colonies with idle labs, factory and terminal`,
  long: true,
  colonies: COLONIES,
  async run(bench) {
    const world = await bench.world({ prelude: STILL, gcl: COLONIES, cpu: 300 });
    const rooms = world.rooms
      .filter((room) => world.objects({ room, type: "controller" }).length > 0)
      .slice(0, COLONIES);
    rooms.forEach((room) => found(world, room));
    const samples: Record<string, number>[] = [];
    await bench.play(world, "warming up", IDLE_TICKS);
    const stop = world.onTick(
      () => void samples.push((statsOf(world).cpu as { stages: Record<string, number> }).stages),
    );
    await bench.play(world, "idling", IDLE_TICKS);
    stop();
    const idle = mean(samples.map(({ industry = 0, commerce = 0 }) => industry + commerce))! / COLONIES;

    // Stocks and targets are so far apart that the plan takes all the shifts that it may.
    await world.bot.console(`debug.set("authority.balancing", "manual")`);
    for (const [index, room] of rooms.entries()) {
      world.patch(world.bot.owned("storage", room), { store: { H: ((index * 7) % COLONIES) * 1500 } });
      await world.bot.console(`debug.target("${room}", "H", ${5000 + ((index * 3) % COLONIES) * 1000})`);
    }
    await bench.play(world, "counting", 110);
    const plans: number[] = [];
    while (plans.length < PLANS) {
      const reply = await world.bot.console(`debug.balance("H")`);
      plans.push(Number(/[1-9]\d* transfers, planned in ([\d.]+) CPU/.exec(reply)![1]));
    }
    return [
      { key: "idle", label: "Idle industry, for each colony", value: idle, unit: "CPU", budget: BUDGETS.idle },
      {
        key: "balance",
        label: "Balancing one resource, mean",
        value: mean(plans),
        unit: "CPU",
        budget: BUDGETS.balance,
      },
    ];
  },
} satisfies Case;
