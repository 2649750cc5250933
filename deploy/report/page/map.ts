// The map of the empire: a cell for each known room, and a line from each colony to the rooms of its missions.
import { roomCoordinates } from "../../engine/terrain.ts";
import type { KnownRoom } from "../data.ts";
import { box, colourKey, element, note } from "./dom.ts";

const KINDS: Record<KnownRoom["kind"], { colour: string; meaning: string }> = {
  colony: { colour: "#27598a", meaning: "colony" },
  remote: { colour: "#275f42", meaning: "remote" },
  foreign: { colour: "#6b2f2f", meaning: "another player's" },
  known: { colour: "#232831", meaning: "scouted" },
};

const SVG = "http://www.w3.org/2000/svg";

/** With `pick`, each room is a button. */
export function empireMap(rooms: KnownRoom[], pick?: (room: string) => void): HTMLElement {
  const places = rooms.map(({ name }) => roomCoordinates(name));
  const [left, top] = [Math.min(...places.map(({ x }) => x)), Math.min(...places.map(({ y }) => y))];
  const cells = rooms.map((room, index) => {
    const cell = roomCell(room, pick);
    cell.style.gridArea = `${places[index].y - top + 1} / ${places[index].x - left + 1}`;
    return cell;
  });
  const [width, height] = [Math.max(...places.map(({ x }) => x)) - left, Math.max(...places.map(({ y }) => y)) - top];
  const lines = missionLines(rooms);
  lines.setAttribute("viewBox", `${left - 0.5} ${top - 0.5} ${width + 1} ${height + 1}`);
  return box("empire", lines, ...cells);
}

export function mapKey(): HTMLElement[] {
  return [
    box("keys", ...Object.values(KINDS).map(({ colour, meaning }) => colourKey(colour, meaning))),
    note(
      "A dot is a source, and a red frame a threat. A line joins a colony to its missions. A remote source shows the energy a tick that it brings after costs, and what the bot expected.",
    ),
  ];
}

function roomCell({ name, kind, sources, notes, threats }: KnownRoom, pick?: (room: string) => void): HTMLElement {
  const cell = pick ? element("button", { onclick: () => pick(name) }) : element("div");
  cell.className = `room ${kind}${threats.length > 0 ? " threatened" : ""}`;
  cell.title = [name, ...threats, ...notes].join("\n");
  cell.dataset.room = name;
  cell.style.background = KINDS[kind].colour;
  cell.append(
    box("name", element("b", {}, name), element("span", { className: "sources" }, "●".repeat(sources))),
    ...threats.map((threat) => box("threat", threat)),
    ...notes.map((line) => box("", line)),
  );
  return cell;
}

function missionLines(rooms: KnownRoom[]): SVGElement {
  const steps = rooms.flatMap(({ name, homes }) =>
    homes.map((home) => {
      const [from, to] = [roomCoordinates(home), roomCoordinates(name)];
      return `M${from.x} ${from.y}L${to.x} ${to.y}`;
    }),
  );
  const [lines, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  path.setAttribute("d", steps.join(""));
  lines.setAttribute("preserveAspectRatio", "none");
  lines.append(path);
  return lines;
}

/** Scrolls a map that is larger than its frame, and leaves the page where it is. */
export function centreOn(frame: HTMLElement, room: string): void {
  const cell = [...frame.querySelectorAll<HTMLElement>(".room")].find(({ dataset }) => dataset.room === room);
  if (!cell) return;
  frame.scrollTo(
    cell.offsetLeft + (cell.offsetWidth - frame.clientWidth) / 2,
    cell.offsetTop + (cell.offsetHeight - frame.clientHeight) / 2,
  );
}
