import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import { ReportedError } from "../cli/errors.ts";
import { integer } from "../cli/options.ts";
import { checkOutput } from "../cli/output.ts";
import { progress } from "../cli/progress.ts";
import type { World } from "../engine/index.ts";
import type { Report } from "../report/data.ts";
import { withStartOptions, type Start } from "../server/start.ts";

const MOST_TICKS = 200_000;

interface Options extends Partial<Start> {
  ticks: number;
  snapshot?: string;
  settings?: string;
  out: string;
}

export function register(program: Command): void {
  const command = program
    .command("demo")
    .description("play on the official engine, with no account, and write an offline HTML report")
    .option("--ticks <count>", "how many ticks to play", integer(1, MOST_TICKS), 3000);
  const snapshot = new Option("--snapshot <file>", "play on from what 'qm snapshot' downloaded");
  withStartOptions(command)
    .addOption(snapshot.conflicts(["map", "room", "at"]))
    .option("--settings <file>", "play with this settings file")
    .option("--out <file>", "the report", "quartermaster-demo.html")
    .action(demo);
}

/** A world that is ready to play, and a few words on how it began. */
type Opening = [world: World, origin: string];

async function foundColony(options: Options): Promise<Opening> {
  const { announceMap, placeSpawn } = await import("../server/first-spawn.ts");
  // In a world of its own, so that a bad map, room or tile is refused before the build.
  const founded = placeSpawn(options);
  announceMap(founded);
  const { map, room, at, cpu } = founded.start;
  const { World } = await import("../engine/index.ts");
  const world = await World.create({ map, cpu });
  world.found(room, { at });
  return [world, `First spawn at ${at.x},${at.y}${map ? ` on ${basename(map)}` : ""} · ${cpu} CPU`];
}

async function resume(file: string, cpu: number | undefined): Promise<Opening> {
  const { readSnapshot } = await import("../snapshot/file.ts");
  const snapshot = readSnapshot(file);
  snapshot.account.cpu = cpu ?? snapshot.account.cpu;
  const { World } = await import("../engine/index.ts");
  const { restore } = await import("../snapshot/restore.ts");
  const world = await World.create({ idDigits: snapshot.ids[0].length === 24 ? 24 : 15 });
  for (const { kind, structureType = kind, x, y } of restore(world, snapshot)) {
    console.error(`Left out the ${JSON.stringify(structureType)} at ${x},${y}, which cannot be rebuilt here.`);
  }
  return [world, `Snapshot of tick ${snapshot.tick.toLocaleString("en")} · ${snapshot.account.cpu} CPU`];
}

async function readInbox(file: string): Promise<object> {
  const [{ readSettings }, { INBOX, inboxOf }] = await Promise.all([
    import("../settings/read.ts"),
    import("../settings/bot.ts"),
  ]);
  return { [INBOX]: inboxOf(readSettings(file).choices) };
}

async function demo(options: Options): Promise<void> {
  checkOutput(options.out);
  const inbox = options.settings === undefined ? undefined : await readInbox(options.settings);
  const [world, origin] = await (options.snapshot === undefined
    ? foundColony(options)
    : resume(options.snapshot, options.cpu));
  if (inbox) world.bot.editMemory((memory) => Object.assign(memory, inbox));
  const { Recorder } = await import("../report/recorder.ts");
  const { writeReport } = await import("../report/write.ts");
  const recorder = new Recorder(world);
  await play(world, options.ticks);
  await world.close();

  const report = recorder.report(`Quartermaster in ${world.home}`, `${origin} · official engine`);
  const bytes = await writeReport(report, options.out);
  console.log(summary(report));
  console.log(`Report: ${resolve(options.out)} (${Math.ceil(bytes / 1024).toLocaleString("en")} KiB)`);
  if (report.totals.errors > 0) {
    console.error(`qm: The bot had ${report.totals.errors} uncaught errors. The report's console shows them.`);
    throw new ReportedError("The bot had uncaught errors.");
  }
}

/** Plays to the end, or until Ctrl-C, after which the ticks so far still make a report. */
async function play(world: World, ticks: number): Promise<void> {
  let interrupted = false;
  const interrupt = (): void => void (interrupted = true);
  process.once("SIGINT", interrupt);
  const bar = progress("Playing", ticks);
  try {
    for (let played = 1; played <= ticks && !interrupted; played++) {
      await world.run();
      bar.update(played, `RCL ${world.controller().level}, ${world.bot.creeps().length} creeps`);
    }
  } finally {
    bar.stop();
    process.off("SIGINT", interrupt);
  }
  if (interrupted) process.exitCode = 130;
}

function summary({ from, to, milestones, totals }: Report): string {
  const count = (value: number): string => value.toLocaleString("en");
  return [
    `Played ${count(to - from)} ticks: ${count(totals.controlPoints)} control points, ${count(totals.creeps)} creeps spawned.`,
    ...milestones.map(({ room, level, tick }) => `${room} reached RCL ${level} at tick ${count(tick)}.`),
    `CPU a tick: ${totals.codeCpu.toFixed(2)} for code and ${totals.intentCpu.toFixed(2)} for intents, at 0.2 each.`,
  ].join("\n");
}
