import assert from "node:assert/strict";
import { setUp, stageWorks } from "../../support/industry.ts";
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
