// The empire on one screen. It is drawn from Memory, so it costs no CPU and works while the bot does not.
import { UserError } from "../cli/errors.ts";
import { BUCKET_STATES, counted, CPU_STATES, optionalWork } from "../cli/words.ts";
import { listBranches } from "./branches.ts";
import type { Connection } from "./connection.ts";
import { gameTime } from "./game.ts";
import { coloniesOf, readStats, SILENT_AFTER_TICKS, type Stats } from "./stats.ts";

/** By `governor.memory.pressure`. */
const MEMORY_STATES = [
  "with room to spare",
  "filling up. debug.memory() shows with what",
  "nearly full. debug.memory() shows with what",
];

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
  const state = MEMORY_STATES[stats.get("governor.memory.pressure") ?? 0];
  return size > "{}".length ? `${count(size)} characters, ${state}` : "not measured yet";
}

function empireRows(stats: Stats): string[][] {
  const figure = (key: string): string => count(stats.get(key));
  const word = (key: string, words: readonly string[]): string => words[stats.get(key) ?? -1] ?? "-";

  const running = [...stats].flatMap(
    ([key, held]) => (held && /^launch\.classes\.(\w+)\.leased$/.exec(key)?.[1]) || [],
  );
  const [crashes, paused, alerts] = ["faults.total", "faults.paused", "alerts.standing"].map(
    (key) => stats.get(key) ?? 0,
  );
  const bucket = `bucket ${figure("cpu.bucket")} (${word("governor.posture", BUCKET_STATES)})`;
  return [
    [
      "CPU",
      `${figure("cpu.charged")} of ${figure("cpu.limit")} a tick, ${bucket}. ${CPU_STATES[stats.get("governor.tier") ?? -1] ?? ""}`,
    ],
    ["Optional work", running.map(optionalWork).join(", ") || "none right now"],
    ["Memory", memorySize(stats)],
    ["GCL", `${figure("gcl.level")}${share(stats, "gcl.progress")}`],
    ["Creeps", figure("creeps")],
    ["Sites", figure("sites")],
    [
      "Errors",
      crashes > 0
        ? `${count(crashes)} survived, ${counted(paused, "part")} of the bot paused now. debug.faults() shows them`
        : "none",
    ],
    ["Alerts", alerts > 0 ? `${count(alerts)} now. debug.alerts() shows them` : "none"],
  ];
}

function colonyRows(stats: Stats): string[][] {
  const rows = coloniesOf(stats).map((room) => {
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
  return [["Colony", "RCL", "Spawn energy", "Storage", "Terminal", "Downgrade in", "Foreign creeps", "CPU"], ...rows];
}

export function statusText({ server, branch, tick, age, isSilent, stats }: Status): string {
  const heading = `${server} at tick ${count(tick)}, running branch ${JSON.stringify(branch ?? "none")}`;
  const silence = `SILENT: these figures are ${count(age)} ticks old, so the bot seems to have stopped. 'qm console' shows its errors.`;
  return [
    heading,
    ...(isSilent ? [silence] : []),
    "",
    ...aligned(empireRows(stats)),
    "",
    ...aligned(colonyRows(stats)),
  ].join("\n");
}
