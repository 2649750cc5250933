import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { order } from "../../deploy/replay/download.ts";
import { readRecording } from "../../deploy/replay/file.ts";
import { replay } from "../../deploy/replay/index.ts";
import { ask, channelTo, stat } from "../support/operator.ts";
import { fetchLast, recordTicks, replayed } from "../support/recording.ts";
import { runningColony } from "../support/running.ts";
import { assertRefused, Sandbox } from "../support/sandbox.ts";
import { scenario, type World } from "../support/scenario.ts";

const checkpoint = await runningColony();
const SAME = /^Every intent is the same: [1-9]/m;

const fileIn = (context: TestContext): string => new Sandbox(context).path("it.qmr");
const used = (world: World): string[] =>
  Object.keys(world.bot.segments).filter((id) => world.bot.segments[Number(id)]?.startsWith("qm-"));

function occupy(world: World, first: number, count: number): void {
  for (let id = first; id < first + count; id++) world.bot.segments[id] = "theirs";
}

scenario(
  "a recording replays with its console lines, and answers at any of its ticks",
  { checkpoint },
  async (world, context) => {
    const sandbox = new Sandbox(context);
    occupy(world, 60, 2);
    await world.run(2);
    await world.bot.console("RawMemory.setActiveSegments([3, 60])");
    const first = world.time + 1;
    assert.match(await ask(world, "record(30)"), new RegExp(`^Recording ticks ${first} to ${first + 29}\\.`));
    assert.match(await ask(world, "record(5)"), /^Refused: a recording is already under way/);
    await world.run(5);
    const status = await ask(world, "status()");
    await ask(world, 'set("alerts.repeatedFaults", 7)');
    await world.run(26);
    assert.match(await ask(world, "recording()"), /^Recorded ticks \d+ to \d+\. Fetch/);
    assert.deepEqual([used(world), world.bot.segments[60], world.bot.segments[61]], [["62"], "theirs", "theirs"]);
    assert.equal(await world.bot.console("Object.keys(RawMemory.segments).join()"), "3,60");

    const file = await fetchLast(world, "ordered", sandbox.path("it.qmr"));
    const whole = await sandbox.qm(["replay", file, "--verbose"]);
    assert.match(whole.stdout, SAME, whole.stderr);
    assert.match(whole.stdout, /^\d+ +creep harvester\S+: harvest source at W7N3:\d+,\d+$/m);
    assert.equal(whole.status, 0);
    const at = async (tick: number, line: string) => (await replay(file, { tick, eval: [line] })).text;
    assert.ok((await at(first + 6, "debug.status()")).includes(status.trim()));
    assert.match(await at(first + 6, "debug.get('alerts.repeatedFaults')"), /repeatedFaults\D+3\b/);
    assert.match(await at(first + 7, "debug.get('alerts.repeatedFaults')"), /repeatedFaults\D+7\b/);
    assert.match((await replay(file, { eval: ['debug.why("spawn")'] })).text, /\n\nW7N3/);
    assert.equal((await replay(file, { eval: ["debug.nothing()"] })).ok, false);
    await assert.rejects(at(first - 1, "debug.status()"), new RegExp(`Give --tick from ${first} to ${first + 29}`));
    await assert.rejects(at(first, "Game.time"), /can only call the bot/);

    const bytes = readFileSync(file);
    const edited = (from: string | RegExp, to: string) =>
      Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
    const refusals: [Uint8Array | string, RegExp][] = [
      [bytes.subarray(0, -1), /is cut short/],
      [bytes.subarray(0, 20), /is cut short/],
      [edited('"first"', '"fir5t"'), /fails its checksum/],
      [edited("recording 1", "recording 2"), /has format 2, and this qm reads only 1. Update/],
      ['{"schema":1}', /is not a recording/],
      ["", /is not a recording/],
    ];
    for (const [content, cause] of refusals)
      assert.throws(() => readRecording(sandbox.write("bad.qmr", content)), cause);
    assertRefused(await sandbox.qm(["replay", "absent.qmr"]), /Cannot read absent.qmr \(ENOENT\)/);
    const elsewhere = await sandbox.qm(["replay", file], { QM_CACHE: sandbox.path("cache") });
    assertRefused(elsewhere, /The recorded build, \w{16}, is not on this machine/);
    assert.match((await replay(file, { build: process.env.QM_MODULES })).text, SAME);
  },
);

scenario(
  "a recording stops at its limit or at an edit of Memory, and says why one is lost",
  { checkpoint },
  async (world, context) => {
    const file = fileIn(context);
    await world.run(2);
    occupy(world, 60, 9);
    await ask(world, "record(100)");
    // A console line is recorded, and random text cannot be compressed.
    for (let tick = 0; tick < 22; tick++) await ask(world, `help("${randomBytes(7000).toString("base64")}")`);
    await world.until(() => /Recorded ticks.*its segments were full/.test(world.bot.log), 40);
    assert.match((await replay(await fetchLast(world, "ordered", file), {})).text, SAME);

    await ask(world, "record(100)");
    await world.run(5);
    world.bot.editMemory((memory) => delete memory.qm_alerts);
    await world.until(() => /Recorded ticks.*Memory was edited/.test(world.bot.log), 5);
    assert.equal(readRecording(await fetchLast(world, "ordered", file)).ticks.length, 5);

    await assert.rejects(
      order(channelTo(world), 5, async () => world.bot.globalReset()),
      /global reset has cut/,
    );
    occupy(world, 69, 1);
    await assert.rejects(recordTicks(world, 5, file), /is lost: segments 60-69 all hold other data/);
    world.bot.bucket = 500;
    await assert.rejects(
      recordTicks(world, 5, file),
      /records nothing: the CPU bucket is at 5\d\d, and a recording needs 1000/,
    );
    assert.equal(stat(world, "faults.total"), 0);
  },
);

/** Makes one creep's harvest fail. */
const failing = (failure: string): string => `const harvest = Creep.prototype.harvest;
  Creep.prototype.harvest = function (source) {
    if ((globalThis.victim ??= this.name) === this.name ) ${failure}
    return harvest.call(this, source);
  };`;
const THROWING = failing('throw new Error("staged");');

scenario(
  "a unit that fails again is recorded unasked, and the latest is kept",
  { checkpoint, prelude: THROWING },
  async (world, context) => {
    const file = fileIn(context);
    // The creep's stand-in fails in the same tick.
    const faults = (): number[] => [
      ...new Set(world.bot.logs.filter(({ text }) => text.includes("fault in")).map(({ time }) => time)),
    ];
    occupy(world, 80, 1);
    await world.until(() => faults().length === 1, 30);
    await world.run(4);
    assert.deepEqual(used(world), []);
    await assert.rejects(fetchLast(world, "fault", file), /There is no recording in segments 80-89/);

    await world.until(() => used(world).length > 0, 20);
    assert.match(await ask(world, "faults()"), new RegExp(`failure at tick ${faults()[1]} was recorded`));
    const { ok, text } = await replay(await fetchLast(world, "fault", file), {});
    assert.match(text, new RegExp(`The bot fails in tick ${faults()[1]}, as it did in the game: Error: staged\\n`));
    assert.match(text, /^ +in quartermaster::app::tick::/m);
    assert.match(text, SAME);
    assert.equal(ok, false);
    assert.match((await replay(file, { eval: ["debug.faults()"] })).text, /fallback/);
    await assert.rejects(replayed(file), /Error: staged/);

    // The watch is lost with the heap, and begins again shortly before the unit's next try.
    const victim = world.bot.evaluate<string>("victim");
    world.bot.configure({ prelude: `globalThis.victim = "${victim}"; ${THROWING}` });
    await world.until(() => faults().length === 3, 60);
    await world.run(3);
    const latest = readRecording(await fetchLast(world, "fault", file));
    assert.equal(latest.failure?.tick, faults()[2]);
    assert.ok(latest.ticks.length < 15);
    assert.match(
      JSON.stringify(world.bot.notifications),
      new RegExp(`tick ${faults()[1]} was recorded.*qm record --last-fault`),
    );
    assert.deepEqual([used(world), world.bot.segments[80]], [["81"], "theirs"]);
  },
);

scenario(
  "with no free segment a failure's recording is lost, and not named",
  { checkpoint, prelude: THROWING },
  async (world) => {
    occupy(world, 80, 10);
    await world.until(() => /lost: segments 80-89 all hold other data/.test(world.bot.log), 50);
    assert.doesNotMatch(await ask(world, "faults()"), /recorded/);
    assert.deepEqual(used(world), []);
  },
);

scenario(
  "a replay of a timeout stops where the game cut it off",
  { checkpoint, prelude: failing("for (;;);"), allowErrors: true },
  async (world, context) => {
    await world.until(() => used(world).length > 0, 40);
    const { text } = await replay(await fetchLast(world, "fault", fileIn(context)), {});
    assert.match(text, /as it did in the game: ran out of CPU time\n +in .*quartermaster::/);
  },
);
