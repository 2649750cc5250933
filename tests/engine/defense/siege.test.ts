// Sieges of a finished base. `long/sieges.test.ts` has each squad in several rooms.
import assert from "node:assert/strict";
import { crew } from "../../support/crew.ts";
import { ask } from "../../support/operator.ts";
import { C, Hostile, range, scenario } from "../../support/scenario.ts";
import { besiege, fortress, watchFight } from "../../support/siege.ts";

const checkpoint = await fortress("W7N3", { level: 8, rampartHits: 3_000_000 });

scenario(
  "boosted defenders kill a boosted duo from the ramparts, through a global reset",
  { checkpoint },
  async (world) => {
    const [fight, resetAt] = [watchFight(world), world.time + 60];
    let wasBoosted = false;
    // The healer that is left over can harm nobody, and may be hunted down in the open.
    let untilFirstKill = { ...fight };
    world.onTick(() => {
      if (world.time === resetAt) world.bot.globalReset();
      if (fight.killed.length === 0) untilFirstKill = { ...fight };
      wasBoosted ||= crew(world, "defender").some(({ body = [] }) => body.some(({ boost }) => boost === "XUH2O"));
    });
    const { outcome, ours, theirs } = await besiege(world, "duo", { boosted: true, retreats: 0, ticks: 400 });
    assert.deepEqual([outcome, ours.lost, wasBoosted], ["killed", [], true]);
    const { blows, coveredBlows } = untilFirstKill;
    assert.ok(blows > 0 && coveredBlows === blows, `${coveredBlows} of ${blows} blows`);
    assert.ok(ours.spent < theirs.spent, `${ours.spent} against ${theirs.spent}`);
    assert.match(await ask(world, "repairs()"), /The colony is threatened/);
  },
);

scenario("1,000 ghodium become a safe mode", { checkpoint }, async (world) => {
  const [terminal] = world.bot.owned("terminal");
  world.patch(terminal, { store: { ...terminal.store, G: 1200 } });
  await world.until(() => world.controller().safeModeAvailable === 1, 400);
  await world.run(20);
  const left = world.objects({ room: world.home }).reduce((sum, { store }) => sum + Number(store?.G ?? 0), 0);
  assert.equal(left, 200);
});

scenario("a power creep is seen and shot, and so is what it does to a tower", { checkpoint }, async (world) => {
  const [tower] = world.bot.owned("tower");
  const { x, y } = world.freeTiles(tower).find((tile) => range(tile, tower) === 8)!;
  const fields = { name: "Operator", className: "operator", level: 25, powers: {}, store: {}, actionLog: {} };
  const life = { hits: 26_000, hitsMax: 26_000, ageTime: world.time + 5000 };
  const operator = world.add("powerCreep", { x, y }, { user: world.addPlayer("Rival").id, ...fields, ...life });
  const power = C.PWR_DISRUPT_TOWER;
  world.patch(tower, { effects: [{ effect: power, power, level: 5, endTime: world.time + 5 }] });
  const reply = await ask(world, "defense()");
  assert.match(reply, /"Rival" +neutral .*26000 .*power creep/);
  assert.match(reply, new RegExp(`the tower at ${tower.x},${tower.y} is disrupted, by 50%`));
  await world.until(() => !world.get(operator), 20);
});

for (const [body, fires] of [
  ["10 tough:XGHO2, 10 work:XZH2O, 10 move:XZHO2, 20 heal:XLHO2", true],
  ["2 work, 2 move", false],
] as const) {
  scenario(
    `safe mode ${fires ? "saves a lab from a breach" : "is not spent on a nuisance at a lab"}`,
    async (world) => {
      const spawn = world.found("W7N3", { level: 6, safeMode: false });
      world.patch(world.controller(), { safeModeAvailable: 1 });
      world.addStructures("tower", 2, spawn);
      world.fillEnergy();
      const lab = world.addStructure(
        "lab",
        world.freeTiles(spawn).find((tile) => range(tile, spawn) === 6)!,
      );
      const creep = new Hostile(world).send(body, world.freeTiles(lab)[0], { task: "stand" });
      const raider = world.player("Raider");
      raider.configure({
        code: `module.exports.loop = () => Game.creeps["${creep.name}"]?.dismantle(Game.getObjectById("${lab._id}"));`,
      });
      if (fires)
        world.patch(
          creep,
          world
            .freeTiles(lab)
            .filter((tile) => range(tile, lab) === 2)
            .map(({ x, y }) => ({ x, y }))[0],
        );
      await world.run(6);
      assert.deepEqual([Number(world.controller().safeMode) > world.time, Boolean(world.get(lab))], [fires, true]);
    },
  );
}
