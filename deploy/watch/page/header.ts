import { number } from "../../cli/words.ts";
import { box, element, headline, note } from "../../report/page/dom.ts";
import { onChange } from "./briefed.ts";
import type { Link } from "./link.ts";

const CUT = "The page has lost qm watch. It goes on by itself when that, or qm server, runs again.";

/** The server, whether the page is live, and the account's main figures. */
export function headerSection(link: Link): HTMLElement {
  const [title, clock, figures] = [element("h1", {}, "Quartermaster"), note("Connecting ..."), box("figures")];
  clock.classList.add("pulse");
  let [isLive, tick]: [boolean, number?] = [false];
  const showClock = (): void => {
    clock.textContent = `${isLive ? "Live" : "Not connected"}${tick === undefined ? "" : ` · tick ${number(tick)}`}`;
    clock.classList.toggle("live", isLive);
  };
  link.on("status", ({ server, isConnected }) => {
    document.title = title.textContent = `Quartermaster on ${server}`;
    isLive = isConnected;
    showClock();
  });
  link.on("cut", () => ((isLive = false), showClock()));
  link.on("room", (change) => ((tick = change.tick ?? tick), showClock()));
  link.on("curves", ({ ticks, values }) => {
    const last = (name: string): string => number(Math.round(10 * (values[name]?.at(-1) ?? 0)) / 10);
    if (ticks.length === 0) return figures.replaceChildren();
    figures.title = `As of tick ${number(ticks.at(-1)!)}`;
    figures.replaceChildren(
      headline("GCL", last("gcl.level")),
      headline("creeps", last("creeps")),
      headline("energy a tick", last("energy.income")),
      headline("CPU a tick", `${last("cpu.charged")} of ${last("cpu.limit")}`),
      headline("bucket", last("cpu.bucket")),
    );
  });
  return element("header", {}, box("heading", title, clock), figures);
}

/** What needs the player now: trouble with the watch, and the alerts that hold. */
export function noticeSection(link: Link): HTMLElement {
  const [troubles, alerts] = [box("notices"), box("notices")];
  const showTroubles = (lines: string[]): void => troubles.replaceChildren(...lines.map((line) => box("notice", line)));
  link.on("cut", () => showTroubles([CUT]));
  link.on("status", (status) => {
    const isHomeless = status.colonies.length === 0 && !link.room;
    showTroubles([
      ...status.troubles,
      ...(isHomeless ? ["You own no room here. Type a room's name to watch it."] : []),
    ]);
  });
  onChange(link, "alerts", (standing) => {
    const notices = standing.map(({ room, topic, isDanger }) =>
      box(
        isDanger ? "notice alarm" : "notice calm",
        room ? element("a", { href: `#room=${room}` }, room) : "The empire",
        `: ${topic}`,
      ),
    );
    alerts.replaceChildren(...notices);
  });
  return element("div", { className: "notices", role: "status" }, troubles, alerts);
}
