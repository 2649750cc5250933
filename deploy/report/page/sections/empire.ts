import { box, note, panel } from "../dom.ts";
import { centreOn, empireMap, mapKey } from "../map.ts";
import type { View } from "../view.ts";

/** The rooms that the bot knows, and what each remote source nets. */
export function empireSection({ report: { empire, rooms } }: View): HTMLElement {
  if (empire.length === 0) return panel("Empire", note("The bot has saved nothing about any room yet."));
  const frame = box("map", empireMap(empire));
  requestAnimationFrame(() => centreOn(frame, rooms[0]?.name ?? ""));
  return panel("Empire at the end of the run", frame, ...mapKey());
}
