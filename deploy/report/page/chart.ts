import uPlot from "uplot";
import { COLOUR } from "./colours.ts";
import { box, number, panel } from "./dom.ts";
import type { View } from "./view.ts";

const HEIGHT = 190;

export interface Line {
  label: string;
  colour: string;
  values: number[];
}

export interface ChartOptions {
  title: string;
  lines: Line[];
  /** Piles the lines up, so that the top edge is their sum. */
  stacked?: boolean;
  /** Ticks to mark with a labelled rule. */
  marks?: { tick: number; label: string }[];
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** A chart over the run. It marks the replay's tick, and a click moves the replay. */
export function chart(view: View, options: ChartOptions): HTMLElement {
  const holder = box("chart");
  const axis: uPlot.Axis = { stroke: COLOUR.muted, grid: { stroke: COLOUR.grid, width: 1 }, ticks: { show: false } };
  // The tallest pile is drawn first, so that each lower one covers its share of it.
  const lines = options.stacked ? options.lines.toReversed() : options.lines;
  const heights = lines.map((line, index) => (options.stacked ? sum(lines.slice(index)) : line.values));
  const plot = new uPlot(
    {
      width: 400,
      height: HEIGHT,
      scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, (max || 1) * 1.08] } },
      axes: [
        { ...axis, size: 28 },
        { ...axis, size: 46, values: (_plot, splits) => splits.map((value) => compact.format(value)) },
      ],
      series: [{ label: "tick" }, ...lines.map((line) => series(line, options.stacked === true))],
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      hooks: { draw: [(drawn) => drawMarks(drawn, options.marks ?? [])] },
    },
    [view.report.curves.ticks, ...heights],
    holder,
  );
  followReplay(view, plot);
  new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: HEIGHT })).observe(holder);
  return panel(options.title, holder);
}

function sum(lines: Line[]): number[] {
  return lines[0]!.values.map((_value, index) => lines.reduce((total, line) => total + line.values[index]!, 0));
}

function series({ label, colour, values }: Line, stacked: boolean): uPlot.Series {
  return {
    label,
    stroke: colour,
    width: stacked ? 1 : 1.5,
    fill: stacked ? `color-mix(in srgb, ${colour} 55%, ${COLOUR.shell})` : `${colour}18`,
    points: { show: false },
    value: (_plot, _height, _series, index) => (index === null ? "" : number(values[index] ?? 0)),
  };
}

function drawMarks(plot: uPlot, marks: NonNullable<ChartOptions["marks"]>): void {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.fillStyle = COLOUR.muted;
  ctx.font = `${11 * devicePixelRatio}px system-ui, sans-serif`;
  ctx.textAlign = "right";
  ctx.textBaseline = "top";
  marks.forEach(({ tick, label }, index) => {
    const x = plot.valToPos(tick, "x", true);
    ctx.fillRect(x, bbox.top, 1, bbox.height);
    ctx.fillText(label, x - 4, bbox.top + (index % 3) * 13 * devicePixelRatio);
  });
  ctx.restore();
}

function followReplay(view: View, plot: uPlot): void {
  const { ticks } = view.report.curves;
  const first = ticks[0] ?? 0;
  const span = (ticks.at(-1) ?? 0) - first || 1;
  const playhead = box("playhead");
  const showTick = (): void => {
    const share = Math.max((view.tick - first) / span, 0);
    playhead.style.left = `${share * 100}%`;
    plot.setLegend({ idx: Math.round(share * (ticks.length - 1)) });
  };
  plot.over.append(playhead);
  plot.over.addEventListener("click", () => view.seek(Math.round(plot.posToVal(plot.cursor.left ?? 0, "x"))));
  // Away from the pointer, the legend gives the values at the replay's tick.
  plot.hooks.setCursor = [() => (plot.cursor.idx ?? null) === null && showTick()];
  plot.hooks.ready = [showTick];
  view.watch(() => plot.status === 1 && showTick());
}
