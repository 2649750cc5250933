// What a former owner has left behind.

import assert from "node:assert/strict";
import { stageColony } from "../../../support/colony.ts";
import { held } from "../../../support/crew.ts";
import { ask } from "../../../support/operator.ts";
import { type RoomObject, scenario, type World } from "../../../support/scenario.ts";
import { untilTold } from "../../../support/war.ts";

const [HOME, NEXT] = ["W7N3", "W7N4"];

function wallIn(world: World, { room, x, y }: RoomObject, hits: number): void {
  const ring = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ room, x: x + dx, y: y + dy })));
  for (const at of ring.filter((tile) => world.ground(tile) !== "wall" && (tile.x !== x || tile.y !== y)))
    world.addStructure("constructedWall", at, { hits });
}

async function stage(world: World, remotes: number): Promise<void> {
  await stageColony(world, HOME, { level: 6, storage: 150_000 });
  await ask(world, `set("remotes.rooms", ${remotes})`);
  await ask(world, "takeOver()");
}

scenario("walls round a controller are broken for a claim", { gcl: 2 }, async (world) => {
  wallIn(world, world.controller(NEXT), 100_000);
  await stage(world, 0);
  await ask(world, `colonize("${NEXT}")`);
  await untilTold(world, "colonies()", /walls shut off its controller/, 600);
  await world.until(() => world.controller(NEXT).user === world.bot.id, 1500);
});

scenario("walls that shut off a remote source are broken", async (world) => {
  const [source] = world.sources(NEXT);
  wallIn(world, source, 50_000);
  await stage(world, 3);
  await world.until(() => Number(world.get(source)?.energy) < Number(source.energy), 2500);
});

scenario("an abandoned Storage is emptied, from under its rampart", async (world) => {
  const [user, at] = [world.addPlayer("Gone").id, world.freeTiles({ room: NEXT, x: 25, y: 25 })[0]];
  world.addStructure("storage", at, { user, store: { energy: 10_000, X: 4000 } });
  world.addStructure("rampart", at, { user, hits: 60_000 });
  await stage(world, 0);
  await untilTold(world, "campaigns()", /empty an abandoned store in W7N4 is won/, 3000);
  assert.equal(
    world.objects({ room: HOME }).reduce((sum, it) => sum + held(it, "X"), 0),
    4000,
  );
});
