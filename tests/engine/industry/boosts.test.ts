import assert from "node:assert/strict";
import { QUIET, setUp, stageWorks, storeOf } from "../../support/industry.ts";
import { ask } from "../../support/operator.ts";
import { range } from "../../support/routes.ts";
import { type RoomObject, scenario } from "../../support/scenario.ts";

const [MAKER, TARGET] = ["W7N3", "W8N3"];

const parts = (creep: RoomObject) => creep.body as { type: string; boost?: string }[];
const has = (creep: RoomObject, boost: string) =>
  parts(creep).some(({ type }) => type === "work") &&
  parts(creep).every((it) => it.type !== "work" || it.boost === boost);

scenario(
  "a UO harvester and an LH builder are made in one colony and work in another",
  { gcl: 2, cpu: 40 },
  async (world) => {
    await stageWorks(world, MAKER, { U: 90, O: 90, LH: 300 }, { level: 7 });
    await stageWorks(world, TARGET, {}, { level: 4 });
    await setUp(world, { "authority.minerals": "manual", "industry.boostStock": 0, "authority.balancing": "manual" });
    const [source] = world.sources(TARGET);
    const harvesters = () =>
      world.bot
        .creeps(TARGET)
        .filter((creep) => String(creep.name).startsWith("harvester") && range(creep, source) <= 1);
    await world.until(() => harvesters().length > 0, 400);
    assert.match(await ask(world, `boost("UO", "${source._id}")`), new RegExp(`^${MAKER} takes order #1 boost 90 UO`));
    assert.match(await ask(world, `boost("LH", "${TARGET}")`), /takes order #\d boost 300 LH/);

    // The newcomer's step onto a seat that was just given up is the only gap that there can be.
    let gap = 0;
    world.onTick(() => assert.ok((gap += Number(harvesters().length === 0)) <= 1, "the source was left uncovered"));
    await world.until(() => world.bot.creeps().some((creep) => has(creep, "UO")), 900);
    world.bot.globalReset();
    await world.until(() => harvesters().length === 1 && has(harvesters()[0], "UO"), 400);

    await world.until(() => world.bot.creeps(TARGET).some((creep) => has(creep, "LH")), 700);
    const site = world.addSite("extension", { ...world.freeTiles(world.controller(TARGET))[20], room: TARGET });
    const builder = world.bot.creeps(TARGET).find((creep) => has(creep, "LH"))!;
    await world.until(() => Boolean((world.get(builder)?.actionLog as { build?: object } | undefined)?.build), 300);
    assert.ok(Number(world.get(site)?.progress ?? 1) > 0);

    const crew = world.bot.creeps(TARGET).filter(({ name }) => String(name).startsWith("harvester"));
    assert.equal(crew.length, world.sources(TARGET).length);
    assert.ok(Number(world.get(source)!.energy) < 3000 && has(harvesters()[0], "UO"));
    assert.match(await ask(world, `industry("${MAKER}")`), /0 orders/);
  },
);

scenario("a worker gets a compound for each kind of part, and goes without one that is gone", async (world) => {
  await stageWorks(world, MAKER, { LH: 600, ZO: 600, KH: 300 }, { level: 7 });
  await setUp(world, QUIET);
  await world.run(5);
  assert.match(await ask(world, `boost(["LH", "ZO", "UH"], "${MAKER}")`), /^Refused: the worker has no part that UH/);
  assert.match(await ask(world, `boost(["LH", "ZHO2"], "${MAKER}")`), /^Refused: it lacks 300 ZHO2/);
  const boosted = () => world.bot.creeps().filter((creep) => has(creep, "LH"));
  const compounds = () => boosted().map((creep) => [...new Set(parts(creep).map(({ boost }) => boost ?? "-"))].join());
  const finish = async () => {
    for (let look = 0; !/0 orders/.test(await ask(world, "industry()")); look++) {
      assert.ok(look < 40, await ask(world, 'why("industry")'));
      await world.run(20);
    }
  };

  await ask(world, `boost(["ZO", "LH", "KH"], "${MAKER}")`);
  await world.until(() => JSON.stringify(world.bot.memory.qm_roster ?? "").includes("boosts"), 600);
  await world.until(() => boosted().length > 0, 300);
  assert.doesNotMatch(
    JSON.stringify(world.bot.memory.qm_industry),
    /"origin":"creep"/,
    "an earlier build could not read that",
  );
  world.bot.globalReset();
  await finish();
  assert.deepEqual(compounds(), ["LH,KH,ZO"]);

  await ask(world, `boost(["LH", "ZO"], "${MAKER}")`);
  const [storage] = world.bot.owned("storage");
  world.patch(storage, { store: { ...storeOf(storage), ZO: 0 } });
  await finish();
  assert.deepEqual(compounds().toSorted(), ["LH,-", "LH,KH,ZO"]);
  assert.doesNotMatch(JSON.stringify(world.bot.memory.qm_roster), /boost/);
});
