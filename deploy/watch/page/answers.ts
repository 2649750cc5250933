import { number, words } from "../../cli/words.ts";
import { box, element, note, panel, setText } from "../../report/page/dom.ts";
import { onChange, WAITING } from "./briefed.ts";
import type { Link } from "./link.ts";

/** On a phone the answers begin folded, or they would fill ten screens. */
const WIDE = matchMedia("(min-width: 861px)");
const TITLES = new Map([
  ["lease", "optional work"],
  ["cpu", "CPU"],
  ["room", "what the bot knows"],
]);

/** The answers of `debug.why` for the room in view. */
export function whySection(link: Link): HTMLElement {
  const [asked, list] = [note(WAITING), box("answers")];
  const texts = new Map<string, HTMLElement>();
  link.on("moved", () => {
    asked.textContent = WAITING;
    texts.clear();
    list.replaceChildren();
  });
  link.on("briefing", ({ tick, answers }) => {
    asked.textContent = `What holds things back in ${link.room}, as the bot told it at tick ${number(tick)}.`;
    if (answers.map(({ subject }) => subject).join() !== [...texts.keys()].join()) {
      texts.clear();
      for (const { subject } of answers) texts.set(subject, element("pre", { className: "answer" }));
      const entries = answers.map(({ subject, question }) =>
        element(
          "details",
          { open: WIDE.matches },
          element("summary", { title: question }, TITLES.get(subject) ?? words(subject)),
          texts.get(subject)!,
        ),
      );
      list.replaceChildren(...entries);
    }
    for (const { subject, text } of answers) setText(texts.get(subject)!, text);
  });
  return panel("Why", asked, list);
}

/** The last alerts, newest first. Those that still hold are also at the top of the page. */
export function alertsSection(link: Link): HTMLElement {
  const list = box("news", note(WAITING));
  onChange(link, "news", (news) => {
    const lines = news.toReversed().map((line) => box("", line));
    list.replaceChildren(...(lines.length > 0 ? lines : [note("The bot has raised no alert.")]));
  });
  return panel("Alerts", list);
}
