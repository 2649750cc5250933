import type { KnownRoom } from "../../data.ts";
import { box, element, note, panel } from "../dom.ts";
import type { View } from "../view.ts";

/** The rooms that the bot knows, and what each remote source nets. */
export function empireSection({ report: { empire } }: View): HTMLElement {
  if (empire.length === 0) return panel("Empire", note("The bot keeps no dossiers in Memory."));
  const [left, top] = [Math.min(...empire.map(({ x }) => x)), Math.min(...empire.map(({ y }) => y))];
  const cells = empire.map((room) => {
    const cell = roomCell(room);
    cell.style.gridArea = `${room.y - top + 1} / ${room.x - left + 1}`;
    return cell;
  });
  const legend = note(
    "At the end of the run. Each worked source shows its measured net a tick, and then its estimate.",
  );
  return panel("Empire", box("empire", ...cells), legend);
}

function roomCell({ name, advice, sources, worked }: KnownRoom): HTMLElement {
  const lines = worked.map(({ state, estimate, net }) =>
    element("div", { className: "net", title: state }, `${net?.toFixed(1) ?? state} of ${estimate.toFixed(1)}`),
  );
  const kind = advice === "ours" || advice === "avoid" ? advice : worked.length > 0 ? "worked" : "known";
  return box(`room ${kind}`, element("b", {}, name), box("advice", `${"●".repeat(sources)} ${advice}`), ...lines);
}
