// Fighting that nobody has ordered: where it happens, and where it never does.

import assert from "node:assert/strict";
import { raid } from "../../../../deploy/engine/index.ts";
import { stageColony } from "../../../support/colony.ts";
import { crew } from "../../../support/crew.ts";
import { held } from "../../../support/industry.ts";
import { ask } from "../../../support/operator.ts";
import { remotes } from "../../../support/outside.ts";
import { Hostile, INVADER, type RoomObject, scenario, type World } from "../../../support/scenario.ts";
import { BOOSTS, soldiers, stageWarlord, untilTold, watchBlows, watchFallen } from "../../../support/war.ts";

const HOME = "W7N3";

async function firstRemote(world: World): Promise<string> {
  await ask(world, 'set("remotes.rooms", 1)');
  await world.until(() => remotes(world).some(({ collected }) => collected > 0), 1200);
  return remotes(world).find(({ collected }) => collected > 0)!.room;
}

function reserveFor(world: World, name: string, room: string): void {
  world.patch(world.controller(room), { reservation: { user: world.addPlayer(name).id, endTime: world.time + 4000 } });
}

scenario("a boosted squad drives off a player's raiders whom guards would not beat", async (world) => {
  await stageWarlord(world, HOME, BOOSTS);
  await ask(world, 'set("defense.mostGuards", 1)');
  const room = await firstRemote(world);
  const [raider, fallen] = [new Hostile(world, "Raider"), watchFallen(world)];
  await ask(world, 'player("Raider", "enemy")');
  raider.send("6 ranged_attack:XKHO2, 4 heal:XLHO2, 10 move", world.freeTiles(world.sources(room)[0])[3], {
    task: "hunt",
  });
  await untilTold(world, "campaigns()", /to drive off raiders[^]*boosted with/, 300);
  await world.until(() => raider.player.creeps().length === 0, 700);
  await untilTold(world, "campaigns()", /drive off raiders in \w+ is won/, 400);
  await world.until(() => crew(world, "harvester", room).length > 0 && soldiers(world).length === 0, 600);
  assert.deepEqual(fallen, []);
});

scenario("an old survivor is unboosted before it is recycled, and the compounds are stored", async (world) => {
  await stageWarlord(world, HOME, BOOSTS);
  await ask(world, 'set("remotes.rooms", 0)');
  const at = world.freeTiles({ room: "W7N4", x: 25, y: 25 })[0];
  const raider = new Hostile(world, "Raider");
  raider.send("20 ranged_attack:XKHO2, 10 heal:XLHO2, 20 move", at, { task: "stand" });
  await ask(world, 'player("Raider", "enemy")');
  await ask(world, 'guard("W7N4")');
  await world.until(() => raider.player.creeps().length === 0, 1000);
  await world.until(() => soldiers(world).every(({ ageTime }) => Number(ageTime) < world.time + 700), 900);
  await ask(world, 'guard("W7N4", "cancel")');

  const isPlain = ({ body }: RoomObject) => (body as { boost?: string }[]).every(({ boost }) => !boost);
  const stored = () => held(world, HOME, "XLHO2", ["storage", "terminal", "lab"]);
  const before = stored();
  await world.until(() => soldiers(world, HOME).some(isPlain), 300);
  await world.until(() => soldiers(world).length === 0 && stored() > before, 300);
});

scenario("guards hold their fire from the tick in which another player reserves the room", async (world) => {
  await stageColony(world, HOME, { level: 6 });
  const room = await firstRemote(world);
  await raid(world, room);
  const blows = watchBlows(world, room);
  await world.until(() => blows.count > 0, 600);
  assert.ok(world.objects({ room, type: "creep", user: INVADER }).length > 0);
  reserveFor(world, "Neighbour", room);
  blows.count = 0;
  await world.run(200);
  assert.equal(blows.count, 0);
});

scenario("so does a dismantler", async (world) => {
  const at = world.freeTiles({ room: "W7N4", x: 25, y: 25 })[0];
  const user = world.addPlayer("Gone").id;
  world.addStructure("storage", at, { user, store: { X: 8000 } });
  world.addStructure("rampart", at, { user, hits: 200_000 });
  await stageColony(world, HOME, { level: 6, storage: 150_000 });
  await ask(world, 'set("remotes.rooms", 0)');
  await ask(world, "takeOver()");
  const blows = watchBlows(world, "W7N4");
  await world.until(() => blows.count > 0, 1500);
  reserveFor(world, "Neighbour", "W7N4");
  blows.count = 0;
  await untilTold(world, "campaigns()", /has changed hands/, 100);
  await world.run(100);
  assert.equal(blows.count, 0);
});
