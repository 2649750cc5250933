import { neighboursOf } from "../../engine/terrain.ts";
import type { Identity } from "../../report/data.ts";
import { box, element, note, panel } from "../../report/page/dom.ts";
import { describeRoom } from "../../report/page/replay/details.ts";
import { type Frame, frameAround, WHOLE_ROOM } from "../../report/page/replay/frame.ts";
import { legend, legendName } from "../../report/page/replay/legend.ts";
import type { Figure, Point } from "../../report/page/replay/scene.ts";
import { Stage } from "../../report/page/replay/stage.ts";
import type { Link } from "./link.ts";
import { LiveRoom } from "./motion.ts";
import { Selection } from "./selection.ts";

/** In the order of `neighboursOf`. */
const WAYS = [
  ["north", "↑"],
  ["east", "→"],
  ["south", "↓"],
  ["west", "←"],
];

/** The room as it plays, with the ways to choose another. */
export function roomSection(link: Link): HTMLElement {
  const [room, stage] = [new LiveRoom(), new Stage("The room as it plays")];
  const selection = new Selection(link, room);
  const [status, key, zoom] = [box("status"), box(""), element("input", { type: "checkbox" })];
  const summary = panel("Room", status);
  let close: Frame | undefined;
  let request = 0;
  const paint = (): void => {
    cancelAnimationFrame(request);
    if (!room.ground) return stage.clear();
    const figures = room.figures();
    close = zoom.checked ? closeFrame(close, selection.tile, figures) : undefined;
    stage.paint({ room: room.ground, figures }, { frame: close ?? WHOLE_ROOM, pointed: selection.tile });
    if (room.isMoving) request = requestAnimationFrame(paint);
  };
  const showLegend = legendKeeper(key);
  link.on("room", (change) => {
    room.apply(change);
    const figures = room.figures();
    selection.show(figures);
    status.replaceChildren(...describeRoom(figures));
    showLegend(change.changed.map(({ thing }) => thing));
    paint();
  });
  link.on("moved", (name) => {
    room.clear();
    close = undefined;
    summary.firstElementChild!.textContent = name ?? "Room";
    status.replaceChildren(note(name ? "Waiting for the server to show it ..." : "No room is in view."));
    paint();
  });
  stage.canvas.onclick = (event): void => (selection.pick(stage.tileAt(event)), paint());
  zoom.onchange = paint;

  const controls = box("panel controls", roomTabs(link), roomForm(link), element("label", {}, zoom, "Zoom"));
  const aside = box("aside", selection.element, summary, panel("Legend", key));
  return box("room-view", controls, box("replay", box("panel stage", stage.canvas), aside));
}

/** The close view stays where it is until the selection leaves it. It begins at the selection, or else at a spawn. */
function closeFrame(frame: Frame | undefined, selected: Point | undefined, figures: Figure[]): Frame {
  const holds = ({ left, top, side }: Frame, { x, y }: Point): boolean =>
    x >= left && x < left + side && y >= top && y < top + side;
  if (frame && (!selected || holds(frame, selected))) return frame;
  const landmarks = ["spawn", "source"].map((kind) => figures.find(({ thing }) => thing.kind === kind));
  return frameAround([selected ?? landmarks.find(Boolean) ?? { x: 25, y: 25 }]);
}

/** Returns a function that adds what is new among some things to the legend. */
function legendKeeper(holder: HTMLElement): (things: Identity[]) => void {
  const seen = new Map<string, Identity>();
  return (things) => {
    const before = seen.size;
    for (const thing of things) seen.set(legendName(thing), thing);
    if (seen.size > before) holder.replaceChildren(legend([...seen.values()]));
  };
}

function roomTabs(link: Link): HTMLElement {
  const tabs = box("tabs");
  const tab = (room: string, label: string): HTMLElement =>
    element("button", { onclick: () => link.show(room), ariaPressed: String(room === link.room) }, label);
  // Each room's stream begins with a status.
  link.on("status", ({ colonies, opponents }) =>
    tabs.replaceChildren(
      ...colonies.map((room) => tab(room, room)),
      ...opponents.map(({ name, room }) => tab(room, `${room} ${name}`)),
    ),
  );
  return tabs;
}

function roomForm(link: Link): HTMLElement {
  const input = element("input", {
    type: "search",
    ariaLabel: "Room",
    placeholder: "Room",
    required: true,
    pattern: String.raw`\s*[WEwe]\d{1,3}[NSns]\d{1,3}\s*`,
    title: "A room's name, such as W7N3",
  });
  const steps = WAYS.map(([way, arrow], index) => {
    const onclick = (): void => void (link.room && link.show(neighboursOf(link.room)[index]));
    return element("button", { type: "button", onclick, ariaLabel: `The room to the ${way}`, title: way }, arrow);
  });
  link.on("moved", (name) => (input.value = name ?? ""));
  const onsubmit = (event: Event): void => (event.preventDefault(), link.show(input.value.trim().toUpperCase()));
  return element("form", { onsubmit }, input, ...steps);
}
