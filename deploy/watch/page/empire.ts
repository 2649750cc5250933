import { counted } from "../../cli/words.ts";
import { box, element, note, panel } from "../../report/page/dom.ts";
import { centreOn, empireMap, mapKey } from "../../report/page/map.ts";
import type { Mission } from "../protocol.ts";
import { onChange, WAITING } from "./briefed.ts";
import type { Link } from "./link.ts";

/** The map of what the bot knows, beside its missions. A click on either shows that room. */
export function empireSection(link: Link): HTMLElement {
  const [frame, list] = [box("map", note(WAITING)), box("missions", note(WAITING))];
  const pick = (room: string): void => {
    link.show(room);
    document.querySelector(".room-view")!.scrollIntoView();
  };
  let centred: string | undefined;
  const markRoom = (): void => {
    const cells = [...frame.querySelectorAll<HTMLElement>(".room")];
    for (const cell of cells) cell.ariaPressed = String(cell.dataset.room === link.room);
    if (link.room === centred || !cells.some(({ dataset }) => dataset.room === link.room)) return;
    centreOn(frame, (centred = link.room!));
  };
  onChange(link, "rooms", (rooms) => {
    frame.replaceChildren(rooms.length > 0 ? empireMap(rooms, pick) : note("The bot knows no room yet."));
    markRoom();
  });
  link.on("moved", markRoom);
  onChange(link, "missions", (missions) => {
    const rows = missions.map((mission) => missionRow(mission, pick));
    list.replaceChildren(...(rows.length > 0 ? rows : [note("No creep has a job away from home now.")]));
  });
  return box("outside", panel("Empire", frame, ...mapKey()), panel("Missions", list));
}

function missionRow(mission: Mission, pick: (room: string) => void): HTMLElement {
  const { kind, home, room, tile, state, creeps, hindrance } = mission;
  return box(
    "mission",
    element("button", { onclick: () => pick(room) }, `${room} ${tile}`),
    box("", element("b", {}, kind), ` from ${home}`, note(`${state}, with ${counted(creeps, "creep")}`)),
    ...(hindrance ? [box("hindrance", `Held back: ${hindrance}.`)] : []),
  );
}
