import { BUCKET_STATES, number, optionalWork } from "../../../cli/words.ts";
import { LEASE_STATES, type Track } from "../../data.ts";
import { TrackReader } from "../../track.ts";

import { COLOUR } from "../colours.ts";
import { box, colourKey, note, panel } from "../dom.ts";
import { chart } from "../replay/chart.ts";
import type { View } from "../view.ts";

/** The names and colours of a timeline's values. */
interface Scale {
  names: readonly string[];
  colours: string[];
}

const POSTURE: Scale = {
  names: ["unknown", ...BUCKET_STATES],
  colours: ["transparent", "#4fae76", "#e6b143", COLOUR.foreign],
};
const LEASE: Scale = { names: LEASE_STATES, colours: ["transparent", "#2c323c", "#4486c9", COLOUR.violet] };

/** The CPU bucket, beside the posture and the leases that the bot chose by it. */
export function governorSection(view: View): HTMLElement {
  const { curves, timelines } = view.report;
  const bucket = { label: "bucket", colour: COLOUR.own, values: curves.values["cpu.bucket"] ?? [] };
  const lanes = Object.entries(timelines).map(([name, track]) =>
    name === "posture"
      ? lane(view, "CPU bucket", track, POSTURE)
      : lane(view, optionalWork(name.replace("lease.", "")), track, LEASE),
  );
  const content =
    lanes.length > 0
      ? [
          ...lanes,
          box("keys", ...keys(POSTURE), ...keys(LEASE)),
          note("Optional work runs only when there is some to do, and pauses when the bucket drains."),
        ]
      : [note("The bot wrote nothing about its CPU to Memory.stats.")];
  return box("columns", chart(view, { title: "CPU bucket", lines: [bucket] }), panel("Optional work", ...content));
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
  return box("lane", box("name", name), bar, state);
}
