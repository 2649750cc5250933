import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { UserError } from "../cli/errors.ts";
import { roomName, tile } from "../cli/options.ts";
import { progress } from "../cli/progress.ts";
import type { Tile } from "../engine/types.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";
import { loadPlanner, type Plot } from "../plan/planner.ts";
import { mapOption } from "../server/start.ts";
import { details, headline, type Planned } from "../plan/words.ts";

interface Options extends ServerOptions {
  map?: string;
  all?: boolean;
  at?: Tile;
  out?: string;
}

export function register(program: Command): void {
  const command = program
    .command("plan")
    .description("draw the RCL8 plan of a room, with its score, the best tile for a first spawn and its flaws")
    .argument("[room...]", "rooms of the stock map, --map or --server; several make a contact sheet", addRoom)
    .addOption(mapOption().conflicts("server"))
    .option("--all", "every claimable room of the stock map, or of --map")
    .option("--at <x,y>", "plan around a first spawn on this tile", tile)
    .option("--out <file>", "the picture (default: plan-ROOM.svg, or plans.svg for several)", svgFile)
    .action(plan);
  withShardOptions(command);
}

function addRoom(text: string, rooms: string[] = []): string[] {
  return [...new Set([...rooms, roomName(text)])];
}

function svgFile(path: string): string {
  if (!/\.svg$/i.test(path)) throw new InvalidArgumentError("The picture is an SVG. Give a file that ends in .svg.");
  return path;
}

async function plan(rooms: string[], options: Options): Promise<void> {
  const { all, at, map } = options;
  if (all && rooms.length > 0) throw new UserError("--all means every claimable room. Give it or rooms, not both.");
  if (!all && map === undefined && rooms.length === 0)
    throw new UserError("No room is given. Name one, such as W7N3, or use --all.");
  if (at && rooms.length !== 1) throw new UserError("--at is a tile of one room. Name exactly one.");
  if (all && options.server) throw new UserError("--all means the stock map. With --server, name the rooms.");
  const stray = (["shard", "config", "timeout"] as const).find((name) => options[name] !== undefined);
  if (stray && !options.server) throw new UserError(`--${stray} needs --server. Give it too, or neither.`);

  const { withSpawn } = await import("../plan/plots.ts");
  const { mapPlots } = await import("../plan/map-plots.ts");
  const { picture } = await import("../plan/picture.ts");
  const plots = options.server ? await livePlots(rooms, options) : mapPlots(rooms, options);
  const plans = await planEach(at ? [withSpawn(plots[0], at)] : plots);
  const out = options.out ?? (plans.length === 1 ? `plan-${plots[0].room}.svg` : "plans.svg");
  write(out, picture(plans));

  for (const planned of plans) console.log([headline(planned), ...details(planned)].join("\n  "));
  if (plans.length > 1)
    console.log(`${plans.filter((each) => each.plan.whole).length} of ${plans.length} rooms hold a whole RCL8 base.`);
  console.log(`Picture: ${resolve(out)}`);
}

async function livePlots(rooms: string[], options: ServerOptions): Promise<Plot[]> {
  const { livePlot } = await import("../plan/live.ts");
  const [connection, plots] = [await connect(options), [] as Plot[]];
  // One at a time, as a server shows an account only two.
  for (const room of rooms) plots.push(await livePlot(connection, room));
  return plots;
}

async function planEach(plots: Plot[]): Promise<Planned[]> {
  const planner = await loadPlanner();
  const bar = plots.length > 1 ? progress("Planning", plots.length) : undefined;
  try {
    return plots.map((plot, done) => (bar?.update(done + 1, plot.room), { plot, plan: planner(plot) }));
  } finally {
    bar?.stop();
  }
}

function write(path: string, content: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write the picture to "${path}" (${code}). Give --out a file that you may write.`);
  }
}
