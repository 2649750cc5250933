import { counted, number } from "../../../cli/words.ts";
import { ROOM_SIZE, type RoomRecord } from "../../data.ts";
import { box, element, note, panel } from "../dom.ts";
import { describeFigure, describeRoom, figuresAt } from "../replay/details.ts";
import { colonyFrame, WHOLE_ROOM } from "../replay/frame.ts";
import { legend } from "../replay/legend.ts";
import { sceneAt, terrainAt, type Figure, type Point } from "../replay/scene.ts";
import { Stage } from "../replay/stage.ts";
import { traffic } from "../replay/traffic.ts";
import type { View } from "../view.ts";

/** The picture of one room at one tick, with all that explains it. */
export function replaySection(view: View): HTMLElement {
  if (!view.room) return panel("Replay", note("The bot had nothing in any room."));
  const [stage, status, details] = [new Stage("Room replay"), box("status"), box("details")];
  let pointed: Point | undefined;
  const draw = (): void => {
    const [room, { zoom, heat }] = [view.room!, view.switches];
    const scene = sceneAt(room, view.tick);
    stage.paint(scene, {
      frame: zoom ? colonyFrame(room) : WHOLE_ROOM,
      heat: heat ? traffic(room) : undefined,
      pointed,
    });
    const early = note(`The bot first comes here at tick ${number(room.from)}.`);
    status.replaceChildren(...(view.tick < room.from ? [early] : describeRoom(scene.figures)));
    details.replaceChildren(
      ...(pointed
        ? describeTile(room, scene.figures, pointed)
        : [note("Point at a tile, or tap it, to see what is there.")]),
    );
  };
  stage.canvas.onpointermove = stage.canvas.onpointerdown = (event): void => {
    pointed = stage.tileAt(event);
    draw();
  };
  stage.canvas.onpointerleave = ({ pointerType }): void => {
    // A finger leaves as soon as it has tapped.
    if (pointerType !== "touch") pointed = undefined;
    draw();
  };
  view.watch(draw);

  const things = view.report.rooms.flatMap((room) => room.things);
  const aside = box(
    "aside",
    panel("Tile", details),
    panel("Room", roomTabs(view), status),
    panel("Legend", legend(things, ["Traffic runs from purple to amber."])),
  );
  return box("replay", box("panel stage", stage.canvas), aside);
}

function describeTile(room: RoomRecord, figures: Figure[], tile: Point): HTMLElement[] {
  const steps = traffic(room)[tile.y * ROOM_SIZE + tile.x] ?? 0;
  const ground = `${tile.x},${tile.y} · ${terrainAt(room, tile)} · stepped on ${counted(steps, "time")} in the run`;
  return [note(ground), ...figuresAt(figures, tile).map((figure) => describeFigure(figure))];
}

function roomTabs(view: View): HTMLElement {
  const tabs = view.report.rooms.map((room) => {
    const tab = element("button", { onclick: () => view.showRoom(room.name) }, room.name);
    view.watch(() => (tab.ariaPressed = String(view.room === room)));
    return tab;
  });
  return box("tabs", ...tabs);
}
