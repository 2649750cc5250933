import { number } from "../../../cli/words.ts";
import type { ConsoleLine } from "../../data.ts";
import { box, element, note, panel } from "../dom.ts";
import type { View } from "../view.ts";

/** What the bot printed and threw, as plain text. */
export function consoleSection(view: View): HTMLElement {
  const { lines, omitted } = view.report.console;
  if (lines.length === 0) return panel("Console", note("The bot printed nothing and threw no error."));
  const rows = lines.map((line) => row(view, line));
  const filter = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the console" });
  filter.oninput = (): void => {
    const wanted = filter.value.toLowerCase();
    for (const each of rows) each.hidden = !each.textContent.toLowerCase().includes(wanted);
  };
  const rest = omitted > 0 ? [note(`${number(omitted)} later lines are left out.`)] : [];
  return panel("Console", filter, box("console", ...rows), ...rest);
}

function row(view: View, { tick, text, error, count }: ConsoleLine): HTMLElement {
  return box(
    error ? "line bad" : "line",
    element("button", { onclick: () => view.seek(tick) }, number(tick)),
    element("pre", {}, error ? `Error: ${text.replace(/^Error: /, "")}` : text),
    count > 1 ? `× ${number(count)}` : "",
  );
}
