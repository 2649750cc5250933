// Settings of one colony, flags, signs and the map.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { scenario } from "../../support/scenario.ts";

const [ONE, OTHER] = ["W7N3", "W8N3"];
const TEXT = '<img src=x> "ours" 🌾';

scenario(
  "two colonies follow different values of a setting, and sign with their own text",
  { gcl: 2 },
  async (world) => {
    for (const room of [ONE, OTHER]) {
      const { spawn } = await stageColony(world, room, { level: 2 });
      world.addCreep(
        "work, carry, 2 move",
        { ...world.freeTiles(spawn)[0], room },
        { name: `upgrader-${room}-staged` },
      );
    }
    const eachTick = () => [ONE, OTHER].forEach((room) => world.fillEnergy(room));
    const sign = (room: string) => (world.controller(room).sign as { text: string } | undefined)?.text;
    const scouts = () =>
      world.bot
        .owned("creep")
        .map(({ name }) => String(name))
        .filter((name) => name.startsWith("scout"));
    await ask(world, `set("scouting.depth", 0, "${OTHER}")`);
    await world.until(() => scouts().length > 0, { limit: 200, eachTick });
    assert.deepEqual([sign(ONE), sign(OTHER), world.bot.visuals("map")], [undefined, undefined, []]);

    assert.match(await ask(world, `set("sign.text", ${JSON.stringify(TEXT)})`), /^sign.text = "&lt;img/);
    await ask(world, `set("sign.text", "the other", "${OTHER}")`);
    world.bot.globalReset();
    await world.until(() => sign(ONE) === TEXT && sign(OTHER) === "the other", { limit: 100, eachTick });
    assert.deepEqual(
      scouts().filter((name) => name.includes(OTHER)),
      [],
    );

    await world.bot.console(`new RoomPosition(9, 9, "${ONE}").createFlag("Avoid <b>")`);
    await world.run(6);
    assert.match(await ask(world, "flags()"), /^"Avoid &lt;b>" +W7N3 +waits: W7N3 is one of your own colonies/);
    await world.bot.console('Game.flags["Avoid <b>"].setPosition(new RoomPosition(9, 9, "W1N1"))');
    await world.run(6);
    await ask(world, 'set("visuals.map", true)');
    await world.run();
    const labels = world.bot.visuals("map").flatMap(({ t, n, text }) => (t === "t" ? `${n} ${text}` : []));
    for (const label of [`${ONE} RCL2`, `${OTHER} RCL2`, "W1N1 avoided"])
      assert.ok(labels.includes(label), `${labels}`);
  },
);
