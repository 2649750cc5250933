import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { ask } from "../../support/operator.ts";
import { Hostile, range, scenario, type World } from "../../support/scenario.ts";
import { entrance, watchFight } from "../../support/siege.ts";

/** Far more than two towers and their defenders can stop. */
const ARMY = ["8 tough:XGHO2, 20 attack:UH2O, 10 move:XZHO2", ...Array<string>(2).fill("10 move:XZHO2, 25 heal:XLHO2")];

const isSafe = (world: World, room: string = world.home) => Number(world.controller(room).safeMode) > world.time;

async function colony(world: World, room: string, level: number): Promise<void> {
  await stageColony(world, room, { level, rampartHits: 20_000 });
  world.patch(world.controller(room), { safeModeAvailable: 1 });
}

function invade(world: World, hostile: Hostile, room: string = world.home): void {
  const tiles = entrance(world, room);
  ARMY.forEach((body, index) => hostile.send(body, tiles[index]));
}

scenario("O6: safe mode waits until the spawn would fall, and saves it", async (world) => {
  await colony(world, "W7N3", 5);
  const [[spawn], [storage]] = [world.bot.owned("spawn"), world.bot.owned("storage")];
  await world.run(2);
  const fight = watchFight(world);
  invade(world, new Hostile(world));
  await world.until(() => isSafe(world), 400);
  assert.ok(fight.lost.includes("rampart"), "it was fired while the perimeter still held");
  assert.match(world.bot.log, /W7N3: firing safe mode, since the (spawn|storage) at \S+ has \d+ hits/);
  await world.until(() => fight.killed.length === ARMY.length, 150);
  assert.ok(world.get(spawn) && world.get(storage));
});

scenario("under pilot it is advice, mailed once, and the operator fires it", async (world) => {
  await colony(world, "W7N3", 5);
  await world.run(2);
  await ask(world, 'preset("pilot")');
  invade(world, new Hostile(world));
  const advice = () => world.bot.notifications.filter(({ text }) => text.includes("needs safe mode"));
  await world.until(() => advice().length > 0, 400);
  assert.match(await ask(world, "defense()"), /safe mode +advised, since [^]*not fired: authority.safeMode is manual/);
  assert.match(await ask(world, "safeMode()"), /^Refused: room is missing/);
  assert.ok(!isSafe(world));
  assert.equal(await ask(world, 'safeMode("W7N3")'), "Safe mode is fired in W7N3.");
  assert.ok(isSafe(world) && advice().length === 1);
  assert.match(await ask(world, 'safeMode("W7N3")'), /^Refused: it runs in W7N3 for \d+ more ticks/);
});

scenario("it goes to the room most worth saving", { gcl: 2 }, async (world) => {
  await colony(world, "W7N3", 5);
  const hostile = new Hostile(world);
  const outpost = world.found("W8N3", { level: 2, safeMode: false, spawnName: "Outpost" });
  world.patch(world.controller("W8N3"), { safeModeAvailable: 1 });
  await world.run(2);
  invade(world, hostile, "W7N3");
  hostile.send("10 attack, 10 move", world.freeTiles(outpost)[12]);
  await world.until(() => isSafe(world, "W7N3") || isSafe(world, "W8N3"), 400);
  assert.ok(isSafe(world, "W7N3"));
  assert.match(world.bot.log, /W8N3 needs safe mode.* it is kept for W7N3/);
});

scenario("it is fired before a claimer can block it, but not for a claimer alone", async (world) => {
  await stageColony(world, "W7N3", { level: 4 });
  world.patch(world.controller(), { safeModeAvailable: 1 });
  const [hostile, controller] = [new Hostile(world), world.controller()];
  const claimer = () => {
    const place = world.freeTiles(controller).find((tile) => range(tile, controller) === 5)!;
    return hostile.send("20 tough, 25 move, claim", place, { task: "attackController" });
  };
  await world.run(2);
  const scout = claimer();
  await world.until(() => !world.get(scout), 60);
  assert.ok(!isSafe(world));

  world.patch(controller, { upgradeBlocked: null });
  invade(world, hostile);
  claimer();
  await world.until(() => isSafe(world), 10);
  assert.match(world.bot.log, /the claimer at \S+ is about to block safe mode/);
});
