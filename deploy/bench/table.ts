import type { Figure } from "./case.ts";
import type { CaseResult, Results } from "./run.ts";

type Shown = Omit<Figure, "key">;

function number(value: number | null, unit: Figure["unit"]): string {
  const digits = unit === "CPU" ? 3 : unit === "a tick" || !Number.isInteger(value) ? 1 : 0;
  return value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? "none";
}

function verdict({ value, unit, budget }: Shown): string {
  if (budget === undefined) return "";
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

export function table({ machine, setup, cases }: Results): string {
  const labels = Object.values(cases).flatMap(({ figures }) => Object.values(figures).map(({ label }) => label.length));
  const heading = [
    `Release build, first spawn in ${setup.room} at ${setup.at?.x},${setup.at?.y}, ${setup.cpu} CPU`,
    `${machine.processor}, ${machine.cores} cores, load ${machine.load.toFixed(1)}, Node ${machine.node}`,
  ];
  const sections = Object.entries(cases).map(([name, result]) => section(name, result, Math.max(...labels)));
  return [heading.join("\n"), ...sections].join("\n\n");
}
