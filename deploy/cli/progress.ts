import { Presets, SingleBar } from "cli-progress";

export interface Progress {
  /** Reports how much of the total is done, with a few words on the state of things. */
  update(done: number, note?: string): void;
  stop(): void;
}

/** A progress bar on stderr. When that is not a terminal it prints a line every ten seconds instead. */
export function progress(label: string, total: number): Progress {
  const bar = new SingleBar(
    {
      format: `${label} {bar} {value}/{total} {duration_formatted} {note}`,
      barsize: 24,
      noTTYOutput: true,
      notTTYSchedule: 10_000,
      linewrap: true,
    },
    Presets.shades_classic,
  );
  bar.start(total, 0, { note: "" });
  return {
    update: (done, note) => bar.update(done, note === undefined ? {} : { note }),
    stop: () => bar.stop(),
  };
}

/** Announces work of unknown length on stderr, and says every 15 seconds that it goes on. */
export async function step<T>(label: string, work: () => Promise<T>): Promise<T> {
  const started = Date.now();
  console.error(`${label} ...`);
  const timer = setInterval(() => console.error(`${label} ... ${Math.round((Date.now() - started) / 1000)} s`), 15_000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
