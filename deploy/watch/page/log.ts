import { box, element, note, panel } from "../../report/page/dom.ts";
import { type LogLine, MOST_LOG_LINES } from "../protocol.ts";
import type { Link } from "./link.ts";

/** What the bot has printed and thrown since the watch began, newest first. */
export function logSection(link: Link): HTMLElement {
  const [list, quiet] = [box("console"), note("The bot has printed nothing since the watch began.")];
  link.on("log", ({ isWhole, lines }) => {
    if (isWhole) list.replaceChildren();
    list.prepend(...lines.toReversed().map(row));
    while (list.children.length > MOST_LOG_LINES) list.lastElementChild!.remove();
    quiet.hidden = list.children.length > 0;
  });
  return panel("Console", quiet, list);
}

function row({ time, text, error }: LogLine): HTMLElement {
  const clock = new Date(time).toLocaleTimeString("en-GB");
  return box(error ? "line bad" : "line", clock, element("pre", {}, text));
}
