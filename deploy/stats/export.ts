import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../cli/errors.ts";
import type { Address } from "../cli/options.ts";
import type { Connection } from "../live/connection.ts";
import { isOfficial } from "../live/entry.ts";
import { RateLimited } from "../live/failure.ts";
import { gameTime } from "../live/game.ts";
import { readStats, SILENT_AFTER_TICKS, type Stats } from "../live/stats.ts";
import type { Target } from "../live/target.ts";
import { Graphite } from "./graphite.ts";
import { exposition, serveMetrics } from "./prometheus.ts";

/** The official servers allow 1,440 reads of Memory a day. The usual interval leaves a third to other commands. */
const OFFICIAL_SECONDS = { least: 60, usual: 90 };
const PRIVATE_SECONDS = 15;

export interface ExportOptions {
  graphite?: Address;
  prometheus?: Address;
  interval?: number;
  once?: boolean;
}

export function intervalSeconds({ url }: Target, asked: number | undefined): number {
  if (!isOfficial(new URL(url))) return asked ?? PRIVATE_SECONDS;
  if (asked === undefined || asked >= OFFICIAL_SECONDS.least) return asked ?? OFFICIAL_SECONDS.usual;
  throw new UserError(`The official servers allow 1,440 reads of Memory a day. Give --interval 60 or more.`);
}

/** A silent bot's last figures are left out, so that graphs show a gap and not a flat line. */
async function takeSample(connection: Connection): Promise<Stats> {
  const stats = await readStats(connection);
  const age = Math.max(0, (await gameTime(connection)) - (stats.get("time") ?? 0));
  const isSilent = stats.size === 0 || age > SILENT_AFTER_TICKS;
  return new Map([...(isSilent ? [] : stats), ["exporter.up", 1], ["exporter.silent", Number(isSilent)]]);
}

/** Returns a function that tells of a trouble when it begins or changes, and of its end. */
function teller(recovery: string): (trouble?: string) => void {
  let told: string | undefined;
  return (trouble) => {
    if (trouble !== told) console.error(`${new Date().toISOString()} ${trouble ?? recovery}`);
    told = trouble;
  };
}

/** Samples `Memory.stats` until the signal ends it. Only a failure of the first sample is fatal. */
export async function exportStats(connection: Connection, options: ExportOptions, stop: AbortSignal): Promise<void> {
  const { name, shard } = connection.target;
  const seconds = intervalSeconds(connection.target, options.interval);
  const label = (shard ? `${name}-${shard}` : name).replace(/[^\w-]/g, "_");
  const graphite = options.graphite && new Graphite(options.graphite, `screeps.${label}`);
  const [tellOfServer, tellOfGraphite] = [teller(`"${name}" answers again.`), teller("Graphite has caught up.")];

  let sample = await takeSample(connection);
  const endpoint = options.prometheus && (await serveMetrics(options.prometheus, () => exposition(sample, label)));
  if (!options.once) console.log(`Exporting "${name}" as ${label} every ${seconds} s. Ctrl-C stops it.`);
  if (sample.get("exporter.silent")) console.error(`"${name}" has no fresh Memory.stats now. See 'qm status'.`);
  for (let pause = seconds; ;) {
    graphite?.add(sample, new Date());
    const trouble = graphite && (await send(graphite));
    if (options.once && trouble) throw new UserError(`${trouble} Check --graphite, and that Carbon runs there.`);
    if (options.once) return console.log(`Sent ${sample.size} points under screeps.${label}.`);
    tellOfGraphite(
      trouble && `${trouble} ${graphite?.dropped ? "The oldest points are being dropped" : "Its points are kept"}.`,
    );

    if (await sleep(pause * 1000, false, { signal: stop }).catch(() => true)) break;
    try {
      [sample, pause] = [await takeSample(connection), seconds];
      tellOfServer();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      sample = new Map([["exporter.up", 0]]);
      pause = Math.max(seconds, error instanceof RateLimited ? error.waitSeconds : 0);
      tellOfServer(error.message);
    }
  }
  endpoint?.close().closeAllConnections();
  if (graphite?.waiting && (await send(graphite))) console.error(`${graphite.waiting} points never reached Graphite.`);
}

/** Returns what went wrong, if anything did. */
async function send(graphite: Graphite): Promise<string | undefined> {
  try {
    await graphite.flush();
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return `Cannot reach Graphite (${code ?? message}).`;
  }
}
