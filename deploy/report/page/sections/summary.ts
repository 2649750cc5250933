import { number } from "../../../cli/words.ts";
import { box, element, headline, note } from "../dom.ts";
import type { View } from "../view.ts";

/** The title, the run's main figures, and a button for the tick of each controller level. */
export function summarySection(view: View): HTMLElement {
  const { title, subtitle, totals, from, to } = view.report;
  const errors = figure("errors", totals.errors);
  errors.classList.toggle("bad", totals.errors > 0);
  const figures = box(
    "figures",
    figure("ticks", to - from),
    figure("control points", totals.controlPoints),
    figure("creeps spawned", totals.creeps),
    figure("CPU a tick for code", totals.codeCpu),
    figure("CPU a tick for intents", totals.intentCpu),
    errors,
  );
  const heading = box("heading", element("h1", {}, title), note(subtitle));
  return element("header", {}, heading, figures, milestones(view));
}

function figure(label: string, value: number): HTMLElement {
  return headline(label, number(value));
}

function milestones(view: View): HTMLElement {
  const reached = view.report.milestones;
  const manyRooms = new Set(reached.map(({ room }) => room)).size > 1;
  const buttons = reached.map(({ room, level, tick }) => {
    const onclick = (): void => {
      view.showRoom(room);
      view.seek(tick);
    };
    const name = element("b", {}, `${manyRooms ? `${room} ` : ""}RCL ${level}`);
    return element("button", { onclick }, name, ` at tick ${number(tick)}`);
  });
  return box("milestones", ...(buttons.length > 0 ? buttons : [note("No controller gained a level in this run.")]));
}
