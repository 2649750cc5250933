import type { Line } from "../chart.ts";
import { COLOUR, roleColour, seriesColour } from "../colours.ts";
import { box } from "../dom.ts";
import { chart } from "../replay/chart.ts";
import type { View } from "../view.ts";

/** Control points, energy, population, CPU and the routes' flows over the run. */
export function curvesSection(view: View): HTMLElement {
  const { curves, milestones } = view.report;
  const line = (name: string, label: string, colour: string): Line[] => {
    const values = curves.values[name];
    return values ? [{ label, colour, values }] : [];
  };
  const roles = Object.keys(curves.values).flatMap((name) => /^population\.(.*)/s.exec(name)?.slice(1) ?? []);
  const flows = (way: string, title: string): HTMLElement[] => {
    const names = Object.keys(curves.values).filter((name) => name.startsWith(`flow.${way}.`));
    const lines = names.flatMap((name, index) => line(name, name.slice(`flow.${way}.`.length), seriesColour(index)));
    return lines.length > 0 ? [chart(view, { title, stacked: true, lines })] : [];
  };
  return box(
    "columns",
    chart(view, {
      title: "Control points",
      lines: line("controlPoints", "earned", COLOUR.violet),
      marks: milestones.map(({ tick, level }) => ({ tick, label: `RCL ${level}` })),
    }),
    chart(view, {
      title: "Energy",
      stacked: true,
      lines: [
        ...line("energy.spawning", "spawns", COLOUR.energy),
        ...line("energy.stored", "stored", COLOUR.own),
        ...line("energy.carried", "carried", COLOUR.blue),
        ...line("energy.dropped", "dropped", COLOUR.orange),
      ],
    }),
    chart(view, {
      title: "Population",
      stacked: true,
      lines: roles.flatMap((role) => line(`population.${role}`, role, roleColour(role))),
    }),
    chart(view, {
      title: "CPU a tick",
      stacked: true,
      lines: [...line("cpu.intents", "intents", COLOUR.blue), ...line("cpu.code", "code", COLOUR.orange)],
    }),
    ...flows("in", "Energy a tick, by where it comes from"),
    ...flows("out", "Energy a tick, by where it goes"),
  );
}
