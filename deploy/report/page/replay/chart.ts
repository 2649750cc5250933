import { Chart, type ChartOptions } from "../chart.ts";
import { box } from "../dom.ts";
import type { View } from "../view.ts";

/** A chart over the run. It marks the replay's tick, and a click moves the replay. */
export function chart(view: View, options: ChartOptions): HTMLElement {
  const { ticks } = view.report.curves;
  const drawn = new Chart(ticks, options);
  const { plot } = drawn;
  const first = ticks[0] ?? 0;
  const span = (ticks.at(-1) ?? 0) - first || 1;
  const playhead = box("playhead");
  plot.over.append(playhead);
  plot.over.addEventListener("click", () => view.seek(Math.round(plot.posToVal(plot.cursor.left ?? 0, "x"))));
  view.watch(() => {
    const share = Math.max((view.tick - first) / span, 0);
    playhead.style.left = `${share * 100}%`;
    drawn.restingPoint = Math.round(share * (ticks.length - 1));
    drawn.showRestingPoint();
  });
  return drawn.element;
}
