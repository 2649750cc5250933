// Keeper rooms as remotes.
import assert from "node:assert/strict";
import { raid } from "../../../../deploy/engine/index.ts";
import { stageColony } from "../../../support/colony.ts";
import { crew } from "../../../support/crew.ts";
import { addHistory, held } from "../../../support/industry.ts";
import { approve, KEEPER_ROOM, stageKeeperColony, watchWorkers } from "../../../support/keepers.ts";
import { ask, nextStats, statAt } from "../../../support/operator.ts";
import { remotes } from "../../../support/outside.ts";
import { INVADER, scenario, type World } from "../../../support/scenario.ts";

const collected = (world: World, room: string) =>
  remotes(world).reduce((sum, it) => sum + (it.room === room ? it.collected : 0), 0);

scenario(
  "a keeper room nets 20 energy a tick over 6,000 ticks, and costs at most one worker",
  async (world, context) => {
    await stageKeeperColony(world);
    const outlay = watchWorkers(world, KEEPER_ROOM);
    await world.run(6000, () => void (world.time % 1700 === 0 && world.bot.globalReset()));
    const bodies = outlay.bodies();
    await nextStats(world);
    const ledger = statAt(world, `rooms.${world.home}.ledger.energy.total`) as Record<string, number>;
    // The start is included, and so are the roads, which repay only later.
    const net = (ledger.remotes + (ledger.decay ?? 0) - bodies - outlay.works) / 6000;
    context.diagnostic(
      `${net.toFixed(1)} a tick: ${ledger.remotes} came in, ${bodies.toFixed()} went on bodies and ${outlay.works} on works; lost: ${outlay.lost}`,
    );
    assert.deepEqual(
      remotes(world).filter((it) => it.collected > 0 && it.room !== KEEPER_ROOM),
      [],
    );
    assert.ok(outlay.lost.length <= 1);
    assert.ok(net >= 20);
  },
);

scenario(
  "by default a keeper room is found and worked, its mineral mined, and a raid there beaten with the war stock",
  async (world) => {
    await stageColony(world, "W7N4", { level: 7, storage: 80_000 });
    world.patch(world.bot.owned("terminal"), {
      store: { energy: 20_000, XKHO2: 3000, XUH2O: 1500, XLH2O: 750, XZHO2: 750 },
    });
    const mineral = String(world.objects({ room: KEEPER_ROOM, type: "mineral" })[0].mineralType);
    addHistory(world, { energy: 20, [mineral]: 300 });
    await world.until(() => collected(world, KEEPER_ROOM) > 3000, 1500);
    await world.until(() => held(world, world.home, mineral, ["storage", "terminal"]) >= 500, 3000);
    await raid(world, KEEPER_ROOM);
    await world.until(() => world.objects({ type: "creep", user: INVADER }).length === 0, 900);
    const before = collected(world, KEEPER_ROOM);
    await world.until(() => collected(world, KEEPER_ROOM) > before + 5000, 1000);
  },
);

scenario("a sector's centre is worked through a keeper room that is", async (world) => {
  await stageColony(world, "W5N3", { level: 8, storage: 200_000 });
  await ask(world, 'set("authority.remotes", "manual")');
  await approve(world, "W5N4", 600);
  await approve(world, "W5N5", 1000);

  const { lost } = watchWorkers(world, "W5N4");
  await world.until(() => collected(world, "W5N5") > 5000, 3000);
  assert.deepEqual(crew(world, "killer", "W5N5"), []);
  assert.deepEqual(lost, []);
});
