import { number } from "../../../cli/words.ts";
import { box, element } from "../dom.ts";
import type { Switch, View } from "../view.ts";

const TICKS_A_SECOND = [3, 10, 30, 100, 300, 1000];
const FIRST_SPEED = 30;

/** Play button, time slider, speed, and the switches. They stay in sight, as every section follows the tick. */
export function controlsSection(view: View): HTMLElement {
  const { from, to } = view.report;
  const slider = element("input", { type: "range", min: String(from), max: String(to), ariaLabel: "Tick" });
  slider.oninput = (): void => view.seek(slider.valueAsNumber);
  const speeds = TICKS_A_SECOND.map((rate) => new Option(`${rate} ticks/s`, String(rate), false, rate === FIRST_SPEED));
  const speed = element("select", { ariaLabel: "Speed" }, ...speeds);
  const clock = element("a", { className: "clock", title: "Link to this moment" });
  view.watch(() => {
    slider.value = String(Math.floor(view.tick));
    clock.textContent = `tick ${number(Math.floor(view.tick))}`;
    clock.href = view.hash;
  });
  const play = playButton(view, () => Number(speed.value));
  return box(
    "panel controls",
    play,
    slider,
    clock,
    speed,
    toggle(view, "heat", "Traffic"),
    toggle(view, "zoom", "Zoom"),
  );
}

function toggle(view: View, name: Switch, label: string): HTMLElement {
  const input = element("input", { type: "checkbox" });
  input.onchange = (): void => view.turn(name, input.checked);
  view.watch(() => (input.checked = view.switches[name]));
  return element("label", {}, input, label);
}

function playButton(view: View, ticksASecond: () => number): HTMLElement {
  const button = element("button", { className: "play" }, "Play");
  let frame: number | undefined;
  const pause = (): void => {
    if (frame !== undefined) cancelAnimationFrame(frame);
    frame = undefined;
    button.textContent = "Play";
    view.seek(Math.floor(view.tick));
  };
  const advance = (before: number): void => {
    frame = requestAnimationFrame(() => {
      const now = performance.now();
      // A hidden tab gets no frames, and the replay should not leap ahead when it is shown again.
      view.seek(view.tick + (Math.min(now - before, 250) / 1000) * ticksASecond());
      if (view.tick < view.report.to) advance(now);
      else pause();
    });
  };
  button.onclick = (): void => {
    if (frame !== undefined) return pause();
    if (view.tick >= view.report.to) view.seek(view.report.from);
    button.textContent = "Pause";
    advance(performance.now());
  };
  return button;
}
