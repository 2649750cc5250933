// What `qm record` and its MCP tool do on a server.
import { resolve } from "node:path";
import { type Kind, type Parcel, summary } from "../../js/recording/format.ts";
import { buildOf, findBuild, idOf, keepBuild } from "../build/kept.ts";
import { listBranches, readCode } from "../live/branches.ts";
import type { Connection } from "../live/connection.ts";
import { checkLine, LiveConsole } from "../live/console.ts";
import { channelOf } from "../snapshot/download.ts";
import { readSegment } from "../snapshot/segments.ts";
import { fetchRecording, order } from "./download.ts";
import { writeRecording } from "./file.ts";

export const DEFAULT_TICKS = 100;
/** The bot logs the end of a recording, so asking only finds one that was cut off. The official servers take 360 lines an hour. */
const ASKING_MS = 20_000;

export interface Request {
  /** The ticks to record now, or the kind of the recording that is already in the segments. */
  what: number | Kind;
  /** Where it goes, given the usual name. */
  path(name: string): string;
  tell?(news: string): void;
}

/** Returns a few lines on what was written. */
export async function record(connection: Connection, { what, path, tell }: Request): Promise<string> {
  const segments = { segment: (number: number) => readSegment(connection, number) };
  const parcel = await (typeof what === "number" ? recordNow(connection, what, tell) : fetchRecording(segments, what));
  const { cover } = parcel;
  const out = resolve(path(`${what === "fault" ? "fault" : "recording"}-${cover.last}.qmr`));
  const size = Math.ceil(writeRecording(out, parcel) / 1024).toLocaleString("en");
  const lines = [summary(cover), cover.failure?.message, `Saved as ${out} (${size} KiB). It holds the bot's Memory.`];
  if (!(await secureBuild(connection, cover.build))) {
    lines.push(`Its build, ${cover.build}, is neither live nor on this machine, so 'qm replay' needs --build.`);
  }
  return connection.printable(lines.filter(Boolean).join("\n"));
}

async function recordNow(connection: Connection, ticks: number, tell: Request["tell"]): Promise<Parcel> {
  checkLine(connection, `debug.record(${ticks})`);
  const live = await LiveConsole.open(connection);
  let [ended, told] = [Promise.withResolvers<void>(), ""];
  live.feed.on("log", (line) => /^\[\w+\] (Recorded ticks|The recording is lost)/.test(line) && ended.resolve());
  const pause = async (news: string): Promise<void> => {
    if (news !== told) tell?.((told = news));
    const patience = setTimeout(ended.resolve, ASKING_MS);
    await ended.promise;
    clearTimeout(patience);
    ended = Promise.withResolvers();
  };
  return order(channelOf(connection, live), ticks, pause).finally(() => live.close());
}

/** Keeps the recording's build for `qm replay`, from the live branch if it was made elsewhere. */
async function secureBuild(connection: Connection, id: string): Promise<boolean> {
  let build = findBuild(id);
  if (!build) {
    const branch = (await listBranches(connection)).find(({ live }) => live);
    build = branch && buildOf(await readCode(connection, branch.name));
  }
  if (!build || idOf(build.wasm) !== id) return false;
  keepBuild("recorded", build);
  return true;
}
