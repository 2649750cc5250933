// The two promises of a release: its names keep working, and what it saved opens whole.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readSnapshot } from "../../deploy/snapshot/file.ts";
import { restore } from "../../deploy/snapshot/restore.ts";
import { crew } from "../support/crew.ts";
import { ask, nextStats, stat } from "../support/operator.ts";
import { FIXTURES, publicNames, RELEASES, savedWorld } from "../support/released.ts";
import { C, scenario, type World } from "../support/scenario.ts";

/** A command may gain arguments that can be left out, and a needed one may become such. */
function takesTheSame(now: string, then: string): boolean {
  const [[name, ...params], [oldName, ...old]] = [now, then].map((usage) => usage.match(/\w+\??/g)!);
  const fits = (param: string, at: number) =>
    at < old.length ? [old[at], `${old[at]}?`].includes(param) : param.endsWith("?");
  return name === oldName && params.length >= old.length && params.every(fits);
}

async function assertOpensWhole(world: World): Promise<void> {
  const { memory } = world.bot;
  const faults = stat(world, "faults.total");
  await nextStats(world);
  await nextStats(world);
  assert.doesNotMatch(world.bot.log, /set aside|unreadable|unknown to this build|newer build|taken over/);
  assert.deepEqual([world.bot.memory.qm_aside, stat(world, "faults.total")], [undefined, faults]);
  assert.deepEqual(world.bot.memory.qm_settings, memory.qm_settings);
  assert.deepEqual(world.bot.memory.qm_layout, memory.qm_layout);
}

for (const release of RELEASES) {
  test(`every flag, command, setting and stat of ${release} is still there`, () => {
    const then = JSON.parse(readFileSync(join(FIXTURES, release, "names.json"), "utf8")) as Record<string, string[]>;
    const now = publicNames();
    for (const [kind, names] of Object.entries(then)) {
      assert.ok(names.length > 5, kind);
      const isKept = (name: string) =>
        now[kind].some((other) => (kind === "commands" ? takesTheSame(other, name) : other === name));
      assert.deepEqual(
        names.filter((name) => !isKept(name)),
        [],
      );
    }
  });

  scenario(
    `a young colony saved by ${release} plays on`,
    { checkpoint: savedWorld(release, "young") },
    async (world) => {
      const points = world.bot.controlPoints;
      await assertOpensWhole(world);
      // It is building extensions, which may take what the controller would get.
      let built = 0;
      await world.run(150, () => {
        for (const { event, data } of world.events()) if (event === C.EVENT_BUILD) built += Number(data?.amount);
      });
      assert.ok(world.bot.controlPoints > points && world.bot.controlPoints + built > points + 2000);
    },
  );

  scenario(
    `a mature empire saved by ${release} plays on`,
    { checkpoint: savedWorld(release, "mature") },
    async (world) => {
      const sources = (room: string) => Object.keys((world.bot.stats as any).rooms[room].remotes.sources);
      const [worked, prospector] = [sources("W1N1"), crew(world, "prospector")[0]];
      const mined = () => Number(world.objects({ type: "deposit" })[0].harvested ?? 0);
      const [before, delivered] = [mined(), stat(world, "deposits.delivered")];
      await assertOpensWhole(world);
      assert.ok(worked.length > 0);
      assert.deepEqual(
        worked.filter((id) => !sources("W1N1").includes(id)),
        [],
      );
      assert.match(await ask(world, "industry()"), /make \d+ UH[^]*sell 2000 L/);
      assert.match(await ask(world, "players()"), /"Alice" +friendly[^]*"Mallory" +enemy/);
      assert.match(await ask(world, "alarms()"), /W1N1 +energy +stock +below +1000/);
      assert.match(await ask(world, 'balance("O")'), /W3N2 +\d+ +500/);
      assert.match(await ask(world, `creep("${prospector.name}")`), /post +W0N1:/);
      await world.until(() => mined() > before || stat(world, "deposits.delivered") > delivered, 250);
    },
  );

  scenario(
    `an empire in trouble saved by ${release} plays on`,
    { checkpoint: savedWorld(release, "troubled") },
    async (world) => {
      await assertOpensWhole(world);
      assert.match(await ask(world, "faults()"), /a passing fault/);
      assert.match(await ask(world, "governor()"), /overridden/);
      assert.match(await ask(world, "players()"), /"Raider" +enemy/);
      await world.until(() => world.controller("W1N4").user === world.bot.id, 400);
    },
  );

  scenario(`a snapshot taken by ${release} opens and plays on`, async (world) => {
    assert.deepEqual(restore(world, readSnapshot(join(FIXTURES, release, "snapshot.json"))), []);
    const points = world.bot.controlPoints;
    await world.run(60);
    assert.deepEqual([world.bot.memory.qm_aside, stat(world, "faults.total")], [undefined, 0]);
    assert.match(await ask(world, 'get("market.mostPrice")'), /= 3/);
    assert.ok(world.bot.controlPoints > points);
  });
}
