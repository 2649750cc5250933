import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import type { Setup } from "../bench/case.ts";
import type { NamedCase } from "../bench/registry.ts";
import { UserError } from "../cli/errors.ts";
import { integer } from "../cli/options.ts";
import { checkOutput } from "../cli/output.ts";
import { withStartOptions } from "../server/start.ts";

const USUAL_RACE = { level: 3, ticks: 10_000 };
/** Bots are compared after the same number of ticks. */
const SHARED_RACE = { level: 8, ticks: 10_000 };
const LONGEST_RACE = { level: 8, ticks: 1_000_000 };

interface Options extends Partial<Setup> {
  long?: boolean;
  peers?: boolean;
  bot?: string[];
  list?: boolean;
  json?: boolean;
  out: string;
}

export function register(program: Command): void {
  const command = program
    .command("bench")
    .description("measure the release build on the official engine: growth, CPU, calls, Memory, heap and size")
    .argument("[case...]", "run only these cases")
    .option("--list", "list the cases")
    .option("--long", "also run the long cases")
    .option("--peers", "also race TooAngel and Overmind from npm, each for 10000 ticks by default")
    .option(
      "--bot <folder>",
      "also race the bot whose main.js is there; may be repeated",
      (folder, earlier?: string[]) => [...(earlier ?? []), folder],
    )
    .option("--level <rcl>", "end the race at this RCL (default: 3, or none with --ticks)", integer(2, 8))
    .option(
      "--ticks <count>",
      "end the race after so many ticks (default: 10000, or no end with --level)",
      integer(1, LONGEST_RACE.ticks),
    );
  withStartOptions(command)
    .option("--json", "print the JSON in place of the table")
    .option("--out <file>", "where the JSON is written", "quartermaster-bench.json")
    .action((names: string[], options: Options) => (options.list ? list() : bench(names, options)));
}

async function list(): Promise<void> {
  const { allCases } = await import("../bench/registry.ts");
  const cases = await allCases();
  const width = Math.max(...cases.map(({ name }) => name.length));
  for (const { name, about, long } of cases) console.log(`${name.padEnd(width)}  ${about}${long ? " (long)" : ""}`);
}

async function bench(names: string[], options: Options): Promise<void> {
  const { chooseCases } = await import("../bench/registry.ts");
  const cases = await chooseCases(hasRivals(options) ? ["race", ...names] : names, options.long ?? false);
  checkOutput(options.out);
  const setup = await completeSetup(options, cases);
  const { loadRivals } = await import("../bench/rivals.ts");
  const rivals = loadRivals(options.peers ?? false, options.bot ?? []);

  const { buildModules } = await import("../build/index.ts");
  const { runCases } = await import("../bench/run.ts");
  const { table } = await import("../bench/table.ts");
  const results = await runCases(cases, setup, await buildModules({ quick: false }), rivals);

  const json = JSON.stringify(results, null, 2);
  console.log(options.json ? json : `${table(results)}\n\nJSON: ${resolve(options.out)}`);
  mkdirSync(dirname(options.out), { recursive: true });
  writeFileSync(options.out, `${json}\n`);
  const failed = Object.keys(results.cases).filter((name) => results.cases[name].problems.length > 0);
  if (failed.length > 0) throw new UserError(`The bot had errors in ${failed.join(", ")}. Mend them before measuring.`);
}

function hasRivals({ peers, bot }: Options): boolean {
  return Boolean(peers || bot);
}

/** Refuses a bad map, room or tile, which should not have to wait for the build. */
async function completeSetup(options: Options, cases: NamedCase[]): Promise<Setup> {
  const { announceMap, placeSpawn } = await import("../server/first-spawn.ts");
  const { empireRooms } = await import("../bench/empire.ts");
  const founded = placeSpawn(options);
  const rooms = empireRooms(founded.stage).length;
  const unfit = cases.find(({ colonies = 0 }) => colonies > rooms);
  if (unfit) {
    throw new UserError(
      `The case ${unfit.name} needs ${unfit.colonies} claimable rooms with two sources, and the map has ${rooms}. ` +
        "Name other cases, or give a larger --map.",
    );
  }
  announceMap(founded);
  const usual = hasRivals(options) ? SHARED_RACE : USUAL_RACE;
  const race = (options.level ?? options.ticks) ? LONGEST_RACE : usual;
  return { ...founded.start, level: options.level ?? race.level, ticks: options.ticks ?? race.ticks };
}
