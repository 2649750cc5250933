import { box, element, note, panel } from "../dom.ts";
import { describeRoom, describeTile } from "../replay/details.ts";
import { colonyFrame, WHOLE_ROOM, type Frame } from "../replay/frame.ts";
import { legend } from "../replay/legend.ts";
import { paintRoom } from "../replay/paint.ts";
import { sceneAt } from "../replay/scene.ts";
import type { View } from "../view.ts";

const CANVAS_PIXELS = 1400;

/** The picture of one room at one tick, with all that explains it. */
export function replaySection(view: View): HTMLElement {
  if (!view.room) return panel("Replay", note("The bot had nothing in any room."));
  const canvas = element("canvas", {
    id: "replay",
    width: CANVAS_PIXELS,
    height: CANVAS_PIXELS,
    role: "img",
    ariaLabel: "Room replay",
  });
  const pen = canvas.getContext("2d")!;

  const status = box("status");
  const details = box("details");
  let pointed: { x: number; y: number } | undefined;
  const frame = (): Frame => (view.switches.zoom ? colonyFrame(view.room!) : WHOLE_ROOM);
  const draw = (): void => {
    const scene = sceneAt(view.room!, view.tick);
    paintRoom(pen, scene, { frame: frame(), heat: view.switches.heat, pointed });
    status.replaceChildren(...describeRoom(scene));
    details.replaceChildren(...(pointed ? describeTile(scene, pointed) : [note("Point at a tile to inspect it.")]));
  };
  canvas.onpointermove = ({ offsetX, offsetY }): void => {
    const { left, top, side } = frame();
    const tiles = (offset: number): number =>
      Math.min(Math.max(Math.floor((offset / canvas.clientWidth) * side), 0), side - 1);
    pointed = { x: left + tiles(offsetX), y: top + tiles(offsetY) };
    draw();
  };
  canvas.onpointerleave = (): void => {
    pointed = undefined;
    draw();
  };
  view.watch(draw);

  const aside = box(
    "aside",
    panel("Room", roomTabs(view), status),
    panel("Tile", details),
    panel("Legend", legend(view)),
  );
  return box("replay", box("panel stage", canvas), aside);
}

function roomTabs(view: View): HTMLElement {
  const tabs = view.report.rooms.map((room) => {
    const tab = element("button", { onclick: () => view.showRoom(room.name) }, room.name);
    view.watch(() => (tab.ariaPressed = String(view.room === room)));
    return tab;
  });
  return box("tabs", ...tabs);
}
