import type { Figure } from "./case.ts";
import type { CaseResult, Results } from "./run.ts";

type Shown = Omit<Figure, "key">;

function number(value: number | null, unit: Figure["unit"]): string {
  const digits = unit === "CPU" ? 3 : unit === "a tick" || unit === "%" || !Number.isInteger(value) ? 1 : 0;
  return value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? "none";
}

function verdict({ value, unit, budget, note = "" }: Shown): string {
  if (budget === undefined) return note;
  return `${value !== null && value <= budget ? "within" : "MISSES"} ${budget.toLocaleString("en")} ${unit}`;
}

function section(name: string, { about, figures, problems }: CaseResult, labelWidth: number): string {
  const rows = Object.values(figures).map((figure) => {
    const { label, value, unit } = figure;
    const cells = [label.padEnd(labelWidth), number(value, unit).padStart(11), (value === null ? "" : unit).padEnd(11)];
    return `  ${cells.join(" ")} ${verdict(figure)}`.trimEnd();
  });
  return [`${name}: ${about}`, ...rows, ...problems.map((problem) => `  FAILED: ${problem}`)].join("\n");
}

/** The figures that mean the same for every bot, a column for each. */
function sideBySide(ours: CaseResult, rivals: Results["rivals"]): string {
  const bots = [{ ...ours, name: "Quartermaster" }, ...rivals];
  const isLevel = (key: string) => /^rcl\d$/.test(key);
  const known: CaseResult["figures"] = Object.assign({}, ...bots.map(({ figures }) => figures));
  const keys = Object.keys(known).filter((key) => !/^(stage\.|overhead|defense|wasmMemory)/.test(key));
  const rows = [...keys.filter(isLevel).toSorted(), ...keys.filter((key) => !isLevel(key))].map((key) => {
    const { label, unit } = known[key];
    return [
      unit ? `${label} (${unit})` : label,
      ...bots.map(({ figures }) => number(figures[key]?.value ?? null, unit)),
    ];
  });
  const grid = [["", ...bots.map(({ name }) => name)], ...rows];
  const widths = grid[0].map((_, column) => Math.max(...grid.map((row) => row[column].length)));
  const pad = (cell: string, column: number) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]));
  return [
    "The race, side by side",
    ...grid.map((row) => `  ${row.map(pad).join("  ")}`),
    ...rivals.flatMap(({ name, problems }) => problems.map((problem) => `  ${name} had ${problem}`)),
  ].join("\n");
}

export function table({ machine, setup, cases, rivals }: Results): string {
  const labels = Object.values(cases).flatMap(({ figures }) => Object.values(figures).map(({ label }) => label.length));
  const map = setup.map ? ` on ${setup.map}` : "";
  const heading = [
    `Release build, first spawn in ${setup.room} at ${setup.at?.x},${setup.at?.y}${map}, ${setup.cpu} CPU`,
    `${machine.processor}, ${machine.cores} cores, load ${machine.load.toFixed(1)}, Node ${machine.node}`,
  ];
  const sections = Object.entries(cases).map(([name, result]) => section(name, result, Math.max(...labels)));
  if (rivals.length > 0) sections.push(sideBySide(cases.race, rivals));
  return [heading.join("\n"), ...sections].join("\n\n");
}
