// Orders a recording from the live bot, and fetches one from its segments.
import { setTimeout as sleep } from "node:timers/promises";
import { type Kind, type Parcel, segmentRange, segmentsOf } from "../../js/recording/format.ts";
import { unwrap } from "../../js/snapshot/chunks.ts";
import { UserError } from "../cli/errors.ts";
import { type Channel, PAUSES_MS } from "../snapshot/download.ts";
import { checkFormat, parcelShape } from "./file.ts";

const NONE: Record<Kind, string> = {
  ordered: "Order one with 'qm record --ticks N'.",
  fault: "The bot records a failure when it comes a second time, and debug.faults() then says so.",
};

/** Has the bot record, and returns the result. `pause` waits until it is worth asking again. */
export async function order(channel: Channel, ticks: number, pause: (news: string) => Promise<void>): Promise<Parcel> {
  let { text } = await channel.ask(`debug.record(${ticks})`);
  if (!text.startsWith("Recording ticks")) {
    const [cause] = text.replace(/^Refused: /, "").split("\n");
    const isOurs = text.startsWith("Refused") && !cause.startsWith("there is no command");
    const said = isOurs
      ? cause
      : `${cause.split(";")[0]}. Check with 'qm status' that this build of Quartermaster runs`;
    throw new UserError(`The bot records nothing: ${said.replace(/\.?$/, ".")}`);
  }
  text = text.replace(/ Then .*/s, "");
  // After a fault or an edit of Memory the bot takes a tick to answer again.
  while (/^(Recording|Quartermaster is starting)/.test(text)) {
    await pause(text);
    ({ text } = await channel.ask("debug.recording()"));
  }
  const [, first] = /^Recorded ticks (\d+)/.exec(text) ?? [];
  if (first) return fetchRecording(channel, "ordered", first);
  throw new UserError(
    text.startsWith("No recording") ? "A global reset has cut the recording off. Try again." : text.trim(),
  );
}

/** The recording that the segments hold. With `id` it must be the one that began in that tick. */
export async function fetchRecording(channel: Pick<Channel, "segment">, kind: Kind, id?: string): Promise<Parcel> {
  let problem = "";
  for (const pause of id === undefined ? [0] : PAUSES_MS) {
    await sleep(pause);
    const found = await readChunks(channel, kind, id);
    if (typeof found !== "string") return found;
    problem = found;
  }
  throw new UserError(problem);
}

/** Returns what is wrong, if anything is. It reads no more segments than it must, as the official servers count them. */
async function readChunks(channel: Pick<Channel, "segment">, kind: Kind, id?: string): Promise<Parcel | string> {
  const pieces: string[] = [];
  const remedy = `Record again while nothing else writes to ${segmentRange(kind)}.`;
  for (const segment of segmentsOf(kind)) {
    const chunk = unwrap(await channel.segment(segment), "recording");
    if (chunk?.number === 1) id ??= chunk.id;
    if (!chunk || chunk.id !== id || chunk.number !== pieces.length + 1) continue;
    checkFormat(chunk.schema, "The live bot's recording");
    if (!chunk.isIntact) return `The recording fails its checksum in segment ${segment}. ${remedy}`;
    if (pieces.push(chunk.text) === chunk.count) return parcelShape.parse(JSON.parse(pieces.join("")));
  }
  if (id === undefined) return `There is no recording in ${segmentRange(kind)}. ${NONE[kind]}`;
  return `Part ${pieces.length + 1} of the recording is missing. ${remedy}`;
}
