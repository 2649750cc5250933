import { number } from "../../cli/words.ts";
import uPlot from "uplot";
import { COLOUR } from "./colours.ts";
import { box, panel } from "./dom.ts";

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

/** Curves over ticks, for the report and for the live page. */
export class Chart {
  readonly element: HTMLElement;
  readonly plot: uPlot;
  /** The point whose values the legend gives while the pointer is elsewhere. The default is the last. */
  restingPoint: number | undefined;
  readonly #stacked: boolean;
  #lines: Line[] = [];

  constructor(ticks: number[], { title, lines, stacked = false, marks = [] }: ChartOptions) {
    this.#stacked = stacked;
    const [holder, data] = [box("chart"), this.#take(ticks, lines)];
    const axis: uPlot.Axis = { stroke: COLOUR.muted, grid: { stroke: COLOUR.grid, width: 1 }, ticks: { show: false } };
    const showRest = (): void => this.showRestingPoint();
    const options: uPlot.Options = {
      width: 400,
      height: HEIGHT,
      scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, (max || 1) * 1.08] } },
      axes: [
        { ...axis, size: 28, space: 80 },
        { ...axis, size: 46, values: (_plot, splits) => splits.map((value) => compact.format(value)) },
      ],
      series: [{ label: "tick" }, ...this.#lines.map((line, index) => this.#series(line, index))],
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      hooks: { draw: [(drawn) => drawMarks(drawn, marks), showRest], setCursor: [showRest], ready: [showRest] },
    };
    this.plot = new uPlot(options, data, holder);
    new ResizeObserver(() => this.plot.setSize({ width: holder.clientWidth, height: HEIGHT })).observe(holder);
    this.element = panel(title, holder);
  }

  /** Shows new values of the same lines. */
  update(ticks: number[], lines: Line[]): void {
    this.plot.setData(this.#take(ticks, lines));
  }

  showRestingPoint(): void {
    const { status, cursor, data } = this.plot;
    if (status === 1 && (cursor.left ?? -1) < 0) this.plot.setLegend({ idx: this.restingPoint ?? data[0].length - 1 });
  }

  #take(ticks: number[], lines: Line[]): uPlot.AlignedData {
    // The tallest pile is drawn first, so that each lower one covers its share of it.
    const drawn = (this.#lines = this.#stacked ? lines.toReversed() : lines);
    return [ticks, ...drawn.map((line, index) => (this.#stacked ? sum(drawn.slice(index)) : line.values))];
  }

  #series({ label, colour }: Line, line: number): uPlot.Series {
    return {
      label,
      stroke: colour,
      width: this.#stacked ? 1 : 1.5,
      fill: this.#stacked ? `color-mix(in srgb, ${colour} 55%, ${COLOUR.shell})` : `${colour}18`,
      points: { show: false },
      value: (_plot, _height, _series, index) => (index === null ? "" : number(this.#lines[line].values[index] ?? 0)),
    };
  }
}

function sum(lines: Line[]): number[] {
  return lines[0]!.values.map((_value, index) => lines.reduce((total, line) => total + line.values[index]!, 0));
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
