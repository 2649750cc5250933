import { resolve } from "node:path";
import type { Command } from "commander";
import { ReportedError } from "../cli/errors.ts";
import { integer } from "../cli/options.ts";
import { progress } from "../cli/progress.ts";
import type { World } from "../engine/index.ts";
import type { Report } from "../report/data.ts";
import { completeStart, withStartOptions, type Start } from "../server/start.ts";

const MOST_TICKS = 200_000;

interface Options extends Partial<Start> {
  ticks: number;
  out: string;
}

export function register(program: Command): void {
  const command = program
    .command("demo")
    .description("play on the official engine, with no account, and write an offline HTML report")
    .option("--ticks <count>", "how many ticks to play", integer(1, MOST_TICKS), 3000);
  withStartOptions(command).option("--out <file>", "the report", "quartermaster-demo.html").action(demo);
}

async function demo(options: Options): Promise<void> {
  const { checkReportPath, writeReport } = await import("../report/write.ts");
  checkReportPath(options.out);
  const { placeSpawn } = await import("../server/seed.ts");
  const start = completeStart(options);
  // On a map of its own, so that a bad room or tile is refused before the build.
  const { at } = placeSpawn(start);

  const { World } = await import("../engine/index.ts");
  const { Recorder } = await import("../report/recorder.ts");
  const world = await World.create({ cpu: start.cpu });
  world.found(start.room, { at });
  const recorder = new Recorder(world);
  await play(world, options.ticks);
  await world.close();

  const report = recorder.report(
    `Quartermaster in ${start.room}`,
    `First spawn at ${at.x},${at.y} · ${start.cpu} CPU · official engine`,
  );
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

function summary({ to, milestones, totals }: Report): string {
  const count = (value: number): string => value.toLocaleString("en");
  return [
    `Played ${count(to)} ticks: ${count(totals.controlPoints)} control points, ${count(totals.creeps)} creeps spawned.`,
    ...milestones.map(({ room, level, tick }) => `${room} reached RCL ${level} at tick ${count(tick)}.`),
    `CPU a tick: ${totals.codeCpu.toFixed(2)} in code and ${totals.intentCpu.toFixed(2)} in intent fees.`,
  ].join("\n");
}
