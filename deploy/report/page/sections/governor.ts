import { LEASE_STATES, POSTURES, type Track } from "../../data.ts";
import { TrackReader } from "../../track.ts";
import { chart } from "../chart.ts";
import { COLOUR } from "../colours.ts";
import { box, colourKey, note, number, panel, words } from "../dom.ts";
import type { View } from "../view.ts";

/** The names and colours of a timeline's values. */
interface Scale {
  names: readonly string[];
  colours: string[];
}

const POSTURE: Scale = { names: POSTURES, colours: ["transparent", "#4fae76", "#e6b143", COLOUR.foreign] };
const LEASE: Scale = { names: LEASE_STATES, colours: ["transparent", "#2c323c", "#4486c9", COLOUR.violet] };

/** The CPU bucket, beside the posture and the leases that the bot chose by it. */
export function governorSection(view: View): HTMLElement {
  const { curves, timelines } = view.report;
  const bucket = { label: "bucket", colour: COLOUR.own, values: curves.values["cpu.bucket"] ?? [] };
  const lanes = Object.entries(timelines).map(([name, track]) =>
    name === "posture" ? lane(view, name, track, POSTURE) : lane(view, name.replace("lease.", ""), track, LEASE),
  );
  const content =
    lanes.length > 0
      ? [...lanes, box("keys", ...keys(POSTURE), ...keys(LEASE))]
      : [note("The bot published no posture or leases in Memory.stats.")];
  return box("columns", chart(view, { title: "CPU bucket", lines: [bucket] }), panel("Posture and leases", ...content));
}

function keys({ names, colours }: Scale): HTMLElement[] {
  return names.map((name, value) => colourKey(colours[value]!, name)).slice(1);
}

function lane(view: View, name: string, track: Track, scale: Scale): HTMLElement {
  const { from, to } = view.report;
  const percent = (ticks: number): string => `${(100 * ticks) / (to + 1 - from)}%`;
  const reader = new TrackReader(track);
  const spans = reader.ticks.map((start, index) => {
    const end = reader.ticks[index + 1] ?? to + 1;
    const value = reader.values[index]!;
    const span = box("span");
    span.title = `${scale.names[value]}, ticks ${number(start)} to ${number(end - 1)}`;
    span.style.left = percent(start - from);
    span.style.width = percent(end - start);
    span.style.background = scale.colours[value] ?? "";
    return span;
  });
  const playhead = box("playhead");
  const bar = box("bar");
  for (const child of [...spans, playhead]) bar.append(child);
  bar.onclick = ({ clientX }): void => {
    const { left, width } = bar.getBoundingClientRect();
    view.seek(Math.round(from + ((clientX - left) / width) * (to - from)));
  };
  const state = box("state");
  view.watch(() => {
    playhead.style.left = percent(view.tick - from);
    state.textContent = scale.names[reader.at(view.tick)] ?? "";
  });
  return box("lane", box("name", words(name)), bar, state);
}
