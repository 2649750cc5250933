import type { Case, Figure } from "../case.ts";
import { watchCpu } from "../cpu.ts";
import { WATCH_WASM_MEMORY, watchMemory } from "../footprint.ts";
import { Losses } from "../losses.ts";

/** The tick by which a level is due, for a new account's CPU and a room with two sources, and in the usual room. */
const DUE: Record<number, number> = { 2: 700, 3: 6500, 4: 17_500 };
const DUE_IN_W7N3: Record<number, number> = { 2: 700, 3: 2700, 4: 5600, 5: 13_300, 6: 34_000 };
const NEW_ACCOUNT_CPU = 20;

/** Other bots' control points are known for this tick. */
const SCORE_TICK = 10_000;

export default {
  about: "a first spawn grows, with no invaders",
  async run(bench) {
    const { map, room, at, cpu, level, ticks } = bench.setup;
    const world = await bench.world({ prelude: WATCH_WASM_MEMORY });
    world.found(room, { at });
    const due = room === "W7N3" && !map ? DUE_IN_W7N3 : DUE;
    const dueTicks = cpu >= NEW_ACCOUNT_CPU && world.sources().length >= 2 ? due : {};
    const milestones: Figure[] = [];
    let reached = 1;
    const note = (rcl: number, value: number | null) =>
      milestones.push({ key: `rcl${rcl}`, label: `RCL${rcl}`, value, unit: "ticks", budget: dueTicks[rcl] });
    const played = () => world.time - 1;
    const points = (key: string, when: string): Figure => {
      return { key, label: `Control points ${when}`, value: world.bot.controlPoints, unit: "" };
    };
    const scores: Figure[] = [];
    world.onTick(() => {
      if ((world.controller().level ?? 0) > reached) note(++reached, played());
      if (played() === SCORE_TICK) scores.push(points("pointsAt10000", "at tick 10,000"));
    });

    const watchers = [watchCpu(world), new Losses(world), watchMemory(world)];
    await bench.play(world, `to RCL${level}`, ticks, () => reached >= level);
    for (let rcl = reached + 1; rcl <= level && played() >= dueTicks[rcl]; rcl++) note(rcl, null);
    return [
      ...milestones,
      { key: "ticks", label: "Played", value: played(), unit: "ticks" },
      ...scores,
      points("points", "at the end"),
      ...watchers.flatMap((watcher) => watcher.stop()),
    ];
  },
} satisfies Case;
