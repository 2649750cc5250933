// The empire on one screen. It is drawn from Memory, so it costs no CPU and works while the bot does not.
import { UserError } from "../cli/errors.ts";
import { POSTURES } from "../report/data.ts";
import { listBranches } from "./branches.ts";
import type { Connection } from "./connection.ts";
import { gameTime } from "./game.ts";
import { readStats, SILENT_AFTER_TICKS, type Stats } from "./stats.ts";

const TIERS = ["abundant", "healthy", "constrained", "critical"];
const PRESSURES = ["healthy", "elevated", "critical"];

export interface Status {
  server: string;
  branch: string | undefined;
  tick: number;
  /** Ticks since the stats were written. */
  age: number;
  isSilent: boolean;
  stats: Stats;
}

export async function readStatus(connection: Connection): Promise<Status> {
  const { name, shard } = connection.target;
  const stats = await readStats(connection);
  const written = stats.get("time");
  if (written === undefined) {
    throw new UserError(
      `"${name}" has no Memory.stats yet. Check the shard, and that the bot is live and has a spawn.`,
    );
  }
  const tick = await gameTime(connection);
  const branch = (await listBranches(connection)).find(({ live }) => live)?.name;
  const age = Math.max(0, tick - written);
  return { server: shard ? `${name} (${shard})` : name, branch, tick, age, isSilent: age > SILENT_AFTER_TICKS, stats };
}

function count(value: number | undefined): string {
  return value?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "-";
}

function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("  ")
      .trimEnd(),
  );
}

function share(stats: Stats, key: string): string {
  const total = stats.get(`${key}Total`);
  return total ? ` (${Math.floor((100 * (stats.get(key) ?? 0)) / total)}%)` : "";
}

/** The bot measures Memory as it was last saved, so in its first tick it finds it empty. */
function memorySize(stats: Stats): string {
  const size = stats.get("governor.memory.bytes") ?? 0;
  return size > "{}".length ? `${count(size)} characters` : "not measured yet";
}

function empireRows(stats: Stats): string[][] {
  const figure = (key: string): string => count(stats.get(key));
  const word = (key: string, words: readonly string[]): string => words[stats.get(key) ?? -1] ?? "-";
  const postures = POSTURES.slice(POSTURES.indexOf("open"));
  const leased = [...stats].flatMap(([key, held]) => (held && /^launch\.classes\.(\w+)\.leased$/.exec(key)?.[1]) || []);
  return [
    ["CPU", `${figure("cpu.charged")} of ${figure("cpu.limit")} a tick, bucket ${figure("cpu.bucket")}`],
    ["Posture", `${word("governor.posture", postures)}, tier ${word("governor.tier", TIERS)}`],
    [
      "Leases",
      `${figure("launch.leases")} of ${figure("launch.capacity")}${leased.length > 0 ? `: ${leased.join(", ")}` : ""}`,
    ],
    ["Memory", `${memorySize(stats)}, ${word("governor.memory.pressure", PRESSURES)}`],
    ["GCL", `${figure("gcl.level")}${share(stats, "gcl.progress")}`],
    ["Creeps", `${figure("creeps")}, with ${figure("sites")} construction sites`],
    ["Faults", `${figure("faults.total")} in all, ${figure("faults.paused")} units set aside`],
    ["Alerts", `${figure("alerts.standing")} standing`],
  ];
}

function colonyRows(stats: Stats): string[][] {
  const rooms = [...stats.keys()].flatMap((key) => /^rooms\.([^.]+)\.controllerLevel$/.exec(key)?.[1] ?? []);
  const rows = rooms.map((room) => {
    const figure = (key: string): string => count(stats.get(`rooms.${room}.${key}`));
    const level = figure("controllerLevel") + share(stats, `rooms.${room}.controllerProgress`);
    const energy = `${figure("energyAvailable")}/${figure("energyCapacityAvailable")}`;
    return [
      room,
      level,
      energy,
      ...["storageEnergy", "terminalEnergy", "ticksToDowngrade", "strangers", "cpu"].map(figure),
    ];
  });
  return [["Colony", "RCL", "Energy", "Storage", "Terminal", "Downgrade", "Strangers", "CPU"], ...rows];
}

export function statusText({ server, branch, tick, age, isSilent, stats }: Status): string {
  const heading = `${server} at tick ${count(tick)}, running branch ${JSON.stringify(branch ?? "none")}`;
  const silence = `SILENT: these figures are ${count(age)} ticks old. 'qm console' shows the bot's errors.`;
  return [
    heading,
    ...(isSilent ? [silence] : []),
    "",
    ...aligned(empireRows(stats)),
    "",
    ...aligned(colonyRows(stats)),
  ].join("\n");
}
