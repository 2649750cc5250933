import assert from "node:assert/strict";
import { mean } from "../../../../deploy/bench/cpu.ts";
import { stageEmpire } from "../../../../deploy/bench/empire.ts";
import { stageColony } from "../../../support/colony.ts";
import { ask } from "../../../support/operator.ts";
import { C, scenario } from "../../../support/scenario.ts";

scenario("at RCL8 a colony upgrades 15 a tick", async (world, context) => {
  await stageColony(world, "W7N3", { level: 8, storage: 300_000 });
  await world.run(1000);
  const before = world.bot.controlPoints;
  await world.run(3000);
  const rate = (world.bot.controlPoints - before) / 3000;
  context.diagnostic(`${rate} a tick`);
  assert.ok(rate >= 14.95);
});

// Staged creeps are of one age, so all are replaced at once: the spawns are busy, and haulers see only to extensions.
scenario(
  "ten RCL8 colonies on 20 CPU each upgrade 15 a tick through a change of crews",
  { gcl: 10 },
  async (world, context) => {
    await stageEmpire(world, 10);
    await world.run(900);
    const upgraded = new Map(world.bot.owned("storage").map(({ room }) => [room, 0]));
    await world.run(1500, () => {
      for (const [room, sum] of upgraded) {
        const upgrades = world.events(room).filter(({ event }) => event === C.EVENT_UPGRADE_CONTROLLER);
        upgraded.set(
          room,
          upgrades.reduce((total, { data }) => total + (data as { amount: number }).amount, sum),
        );
      }
    });
    assert.equal(upgraded.size, 10);
    assert.ok(world.bot.costs.every(({ bucket }) => bucket > 5000));
    const sums = [
      ...(await ask(world, `why("value")`)).matchAll(/remote-energy \S+ +(\w+) .* \+(\S+) net yield.* -(\S+) CPU/g),
    ];
    const perCpu = (state: string) => sums.filter((it) => it[1] === state).map((it) => Number(it[2]) / Number(it[3]));
    const [worked, shed] = [perCpu("active"), perCpu("candidate")];
    const total = mean(world.bot.costs.slice(-1500).map(({ code, fees }) => code + fees));
    context.diagnostic(
      `${total} CPU; ${worked.length} of ${sums.length} sources; ${mean(worked)} against ${mean(shed)}`,
    );
    assert.ok(worked.length > 0 && Number(mean(worked)) > Number(mean(shed)));
    for (const [room, sum] of upgraded) assert.ok(sum / 1500 >= 14.95, `${room}: ${sum / 1500} a tick`);
  },
);
