import { words } from "../../cli/words.ts";
import type { Curves } from "../../report/data.ts";
import { Chart, type ChartOptions, type Line } from "../../report/page/chart.ts";
import { COLOUR, roleColour } from "../../report/page/colours.ts";
import { box, note, panel } from "../../report/page/dom.ts";
import type { Link } from "./link.ts";

/** The empire's key figures since the watch began. */
export function curvesSection(link: Link): HTMLElement {
  const section = box("columns curves");
  let [charts, drawn]: [Chart[], string?] = [[]];
  link.on("curves", (curves) => {
    const wanted = curves.ticks.length > 1 ? chartsOf(curves) : [];
    const labels = JSON.stringify(wanted.map(({ lines }) => lines.map(({ label }) => label)));
    if (labels === drawn) return charts.forEach((chart, index) => chart.update(curves.ticks, wanted[index].lines));
    for (const chart of charts) chart.plot.destroy();
    [charts, drawn] = [wanted.map((options) => new Chart(curves.ticks, options)), labels];
    const none = panel("Curves", note("They begin when the watch has read Memory.stats twice."));
    section.replaceChildren(...(charts.length > 0 ? charts.map(({ element }) => element) : [none]));
  });
  return section;
}

function chartsOf({ values }: Curves): ChartOptions[] {
  const line = (name: string, label: string, colour: string): Line[] =>
    values[name] ? [{ label, colour, values: values[name] }] : [];
  const roles = Object.keys(values).flatMap((name) => /^population\.(.*)/.exec(name)?.[1] ?? []);
  return [
    { title: "Control points", lines: line("controlPoints", "earned while watching", COLOUR.violet) },
    { title: "Energy a tick", lines: line("energy.income", "from sources", COLOUR.energy) },
    {
      title: "Energy in stock",
      stacked: true,
      lines: [...line("energy.reserve", "stored", COLOUR.own), ...line("energy.terminal", "terminals", COLOUR.blue)],
    },
    {
      title: "Creeps",
      stacked: true,
      lines: roles.flatMap((role) => line(`population.${role}`, words(role), roleColour(role))),
    },
    {
      title: "CPU a tick",
      lines: [...line("cpu.charged", "used", COLOUR.orange), ...line("cpu.limit", "limit", COLOUR.muted)],
    },
    { title: "CPU bucket", lines: line("cpu.bucket", "bucket", COLOUR.own) },
  ];
}
