// Drill O6, and raids on an RCL5 colony that has no safe mode.
import assert from "node:assert/strict";
import { ask, stat } from "../../support/operator.ts";
import { Hostile, raid, type RoomObject, scenario, type World } from "../../support/scenario.ts";
import { entrance, type Fight, watchFight, workingColony } from "../../support/siege.ts";

const HEALER = "10 move, 10 heal:LHO2";
const walled = await workingColony("W8N3", { level: 5 });
const bare = await workingColony("W7N3", { level: 5, without: ["rampart"] });

function send(world: World, bodies: string[], task: "attack" | "hunt" | "drain" = "attack"): RoomObject[] {
  const [hostile, tiles] = [new Hostile(world), entrance(world)];
  return bodies.map((body, index) => hostile.send(body, tiles[index], { task, together: true }));
}

/** A scout has 100 hits and goes out unescorted, so it does not count. */
const losses = ({ lost }: Fight) => lost.filter((role) => role !== "scout");

function assertGoodShots({ volleys }: Fight): void {
  assert.deepEqual(
    volleys.filter(({ targets }) => new Set(targets).size > 1),
    [],
    "towers split their fire",
  );
  assert.deepEqual(
    volleys.filter(({ loss }) => loss <= 0),
    [],
    "healing cancelled a volley",
  );
}

const SQUADS = {
  heavy: ["5 move, 15 attack", "5 move, 15 attack", "5 move, 15 heal:LHO2", "5 move, 15 heal:LHO2"],
  melee: ["10 attack, 10 move", "10 attack, 10 move", HEALER, HEALER],
  mixed: ["10 move, 10 attack", "10 move, 10 ranged_attack", HEALER, HEALER],
};

for (const [base, checkpoint] of Object.entries({ walled, bare })) {
  for (const [name, bodies] of Object.entries(SQUADS)) {
    scenario(`a ${base} RCL5 colony beats a ${name} squad with boosted healers`, { checkpoint }, async (world, t) => {
      world.patch(world.controller(), { safeModeAvailable: 0 });
      const [vital, squad] = [[...world.bot.owned("spawn"), ...world.bot.owned("storage")], send(world, bodies)];
      const fight = watchFight(world);
      const ticks = await world.until(() => squad.every((creep) => !world.get(creep)), 400);
      assert.equal(fight.killed.length, 4);
      assert.ok(vital.every((structure) => world.get(structure)));
      assertGoodShots(fight);
      t.diagnostic(`${ticks} ticks; lost: ${fight.lost.join() || "nothing"}; ${fight.blows} blows`);
      await world.run(12);
      assert.equal(stat(world, `rooms.${world.home}.defense.posture`), 0);
    });
  }
}

scenario(
  "O6: a squad that outheals the towers is beaten from the ramparts",
  { checkpoint: walled },
  async (world, t) => {
    world.patch(world.controller(), { safeModeAvailable: 1 });
    const striker = "3 tough:GHO2, 20 move, 10 attack";
    const squad = send(world, [striker, "24 move, 24 heal:XLHO2"]);
    const fight = watchFight(world);
    await world.run(15);
    assert.match(
      await ask(world, 'why("defense")'),
      /fire +held: the best shot[^]*force +mustering: asks for \d+ weapon/,
    );
    world.bot.globalReset();
    const ticks = await world.until(() => !world.get(squad[0]), 500);
    assertGoodShots(fight);
    assert.ok(fight.coveredBlows > 0, "no defender struck from a rampart");
    assert.deepEqual([losses(fight), world.controller().safeModeAvailable], [[], 1]);
    t.diagnostic(
      `${ticks} ticks; lost: ${fight.lost.join() || "nothing"}; ${fight.coveredBlows}/${fight.blows} blows covered`,
    );
  },
);

scenario("O6: a dancer on the border is tried once, and then drains nothing", { checkpoint: walled }, async (world) => {
  const [hostile, tiles] = [new Hostile(world), entrance(world)];
  const dancers = ["10 tough, 15 move, 5 heal", "10 tough, 20 move, 10 heal:LO"].map((body, index) =>
    hostile.send(body, tiles[index], { task: "drain" }),
  );
  const fight = watchFight(world);
  await world.run(70);
  assert.ok(fight.volleys.splice(0).length <= 3 * dancers.length);
  await world.run(150);
  assert.deepEqual(fight.volleys, []);
  assert.match(await ask(world, "defense()"), /: watch\nfire +held: [^]*asks for no defender/);
  world.remove(dancers[1]);
  const [tower] = world.bot.owned("tower");
  hostile.order(dancers[0], { task: "stand" });
  world.patch(dancers[0], { ...world.freeTiles(tower)[20] });
  await world.until(() => fight.killed.length === 1, 15);
});

scenario("workers leave the way of hunters, and go back to work", { checkpoint: walled }, async (world) => {
  const fight = watchFight(world);
  send(world, ["10 attack, 10 move", HEALER, HEALER], "hunt");
  await world.until(() => fight.killed.length === 3, 700);
  assert.deepEqual(losses(fight), []);
  const harvested = () => stat(world, "rooms.W8N3.ledger.energy.total.sources");
  await world.run(60);
  const before = harvested();
  await world.until(() => harvested() > before + 500, 200);
});

scenario("the game's invaders are killed", { checkpoint: walled }, async (world) => {
  const fight = watchFight(world);
  for (let count = 0; count < 3; count++) {
    const invaders = await raid(world);
    await world.until(() => invaders.every((invader) => !world.get(invader)), 300);
    assert.ok(invaders.every(({ _id }) => fight.killed.includes(_id)));
  }
  assert.deepEqual(losses(fight), []);
});

scenario("a colony without a tower spawns a fighter against an invader", async (world, t) => {
  world.found("W7N3", { level: 2, safeMode: false });
  await world.run(300);
  const [fight, invaders] = [watchFight(world), await raid(world)];
  const ticks = await world.until(() => invaders.every((invader) => !world.get(invader)), 400);
  assert.ok(invaders.every(({ _id }) => fight.killed.includes(_id)));
  t.diagnostic(`${ticks} ticks; lost: ${fight.lost.join() || "nothing"}`);
});
