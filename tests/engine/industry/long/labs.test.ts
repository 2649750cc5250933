// Boosts that are shared, split and taken back.
import assert from "node:assert/strict";
import { addHistory, addOrder, credits, held, QUIET, setUp, stageWorks } from "../../../support/industry.ts";
import { ask } from "../../../support/operator.ts";
import { scenario } from "../../../support/scenario.ts";

const [ROOM, OTHER] = ["W7N3", "W8N3"];

scenario(
  "Invaders' loot is split for the ghodium that a safe mode lacks, and the player's compounds are not",
  async (world) => {
    await stageWorks(world, ROOM, { GH: 500, GO: 100, G: 900 }, { level: 7 });
    world.patch(world.controller(), { safeModeAvailable: 0 });
    await setUp(world, { ...QUIET, "industry.safeModes": 1 });
    await world.until(() => held(world, ROOM, "O") === 100, 400);
    assert.deepEqual(
      ["GH", "GO", "G"].map((it) => held(world, ROOM, it)),
      [500, 0, 1000],
    );
    assert.match(await ask(world, `reverse("H", 10)`), /^Refused: H is no compound/);
    assert.match(await ask(world, `reverse("GH", 600)`), /^Refused: it lacks 100 GH/);
    assert.match(await ask(world, `reverse("GH", 20)`), /takes order #\d reverse 20 GH/);
    await world.until(() => held(world, ROOM, "H") === 20, 200);
  },
);

scenario(
  "a boosted creep gives its compounds back before it dies, and the highest tier is shared",
  { gcl: 2, cpu: 40 },
  async (world) => {
    await stageWorks(world, ROOM, { XKHO2: 3000 }, { level: 6 });
    await stageWorks(world, OTHER, {}, { level: 6 });
    const place = { ...world.freeTiles(world.controller(ROOM))[3], room: ROOM };
    world.addCreep("10 work:XGH2O, 2 carry, 6 move", place, {
      name: `upgrader-${ROOM}-old`,
      ageTime: world.time + 200,
    });
    await setUp(world, { ...QUIET, "industry.warStock": 6000 });
    await world.until(() => held(world, ROOM, "XGH2O", ["storage"]) > 0, 300);
    assert.ok(held(world, ROOM, "XGH2O") > 130, "of 150, a few decay on the ground");
    assert.deepEqual([held(world, ROOM, "XKHO2"), held(world, OTHER, "XKHO2")], [1500, 1500]);
  },
);

scenario(
  "the boost that one colony asks for is made in another, from a mineral bought under the cap",
  { gcl: 2, cpu: 40 },
  async (world) => {
    await stageWorks(world, ROOM, { G: 3000 }, { level: 8 });
    await stageWorks(world, OTHER, {}, { level: 6 });
    addHistory(world, { energy: 27, H: 30, G: 300, GH: 400, GH2O: 9000, XGH2O: 9000 });
    addOrder(world, "sell", "H", 30, 100_000, { room: "W8N4" });
    world.bot.patch({ money: 100_000_000 });
    await setUp(world, { ...QUIET, "market.creditCap": 20_000, "industry.lot": 100 });
    await world.until(() => held(world, OTHER, "GH") > 0, 900);
    assert.match(await ask(world, `industry("${OTHER}")`), /Wanted for upgraders: 1800 GH/);
    assert.ok(credits(world) >= 80_000 && credits(world) < 100_000);
  },
);
