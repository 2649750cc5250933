// Each nuisance for a creep's life, against a twin in peace. One that is killed is replaced.
import assert from "node:assert/strict";
import { test } from "node:test";
import { approach } from "../../../../deploy/engine/attackers/approach.ts";
import { REMOTE_MAP } from "../../../support/maps.ts";
import { harass, settledRemote, watchToll } from "../../../support/nuisance.ts";
import { ask } from "../../../support/operator.ts";
import { C, type Checkpoint, Hostile, World } from "../../../support/scenario.ts";
import { WarLedger } from "../../../support/siege.ts";

const COLONIES: [home: string, level: number, map?: string][] = [
  ["W7N3", 4],
  ["W2N7", 6],
  ["E12N6", 5, REMOTE_MAP],
];

/** The colony has just risen a level, so that it has sites to trample. */
async function play(checkpoint: Checkpoint, remote: string, stage: (world: World, hostile: Hostile) => unknown) {
  const world = await World.create({ checkpoint });
  world.setLevel(world.controller().level! + 1);
  await world.run(5);
  const [home, abroad, ledger] = [watchToll(world, world.home), watchToll(world, remote), new WarLedger(world)];
  await stage(world, new Hostile(world));
  await world.run(C.CREEP_LIFE_TIME);
  assert.deepEqual([world.bot.errors, world.player("Raider").errors], [[], []]);
  return { home, abroad, ledger, players: await ask(world, "players()") };
}

for (const [home, level, map] of COLONIES) {
  test(`${home} keeps two thirds of its harvest under each nuisance`, async (context) => {
    const { checkpoint, room } = await settledRemote(home, level, map);
    const peace = await play(checkpoint, room, (world, hostile) => {
      hostile.send("move", approach(world, room, undefined, true)[0], { task: "stand", room: home });
    });
    await context.test("a scout", () => {
      assert.deepEqual([peace.ledger.fighterEnergy, peace.ledger.killed], [0, []]);
      assert.doesNotMatch(peace.players, /Raider/);
    });
    for (const name of ["stamper", "loiterer", "thief", "claimer", "kiter"] as const) {
      await context.test(`a ${name}`, async (each) => {
        const place = name === "stamper" ? "home" : "abroad";
        const war = await play(checkpoint, room, (world, hostile) =>
          harass(world, hostile, name, place === "home" ? home : room),
        );
        const share = (war[place].harvested - war[place].stolen) / peace[place].harvested;
        const trampled = war.home.trampled + war.abroad.trampled;
        const begun = [...war.home.wasted, ...war.abroad.wasted].filter(Boolean);
        const losses = `${war.ledger.killed.length} killed, ${war.ledger.lost.length} lost, ${war.ledger.spent} spent`;
        each.diagnostic(
          `${home} ${name}: ${Math.round(100 * share)}% kept, ${trampled} trampled (${begun.length} begun), ${losses}`,
        );
        // Whoever crosses a border treads on the empty sites of the road there, before any guard or tower can act.
        assert.ok(share >= 2 / 3 && (name === "stamper" ? trampled : begun.length) <= 2);
      });
    }
  });
}
