import { isRefusal } from "../../js/refusal.ts";
import type { Difference } from "./difference.ts";
import type { Recording } from "./file.ts";
import type { Outcome } from "./play.ts";

const MOST_GUESSES_SHOWN = 5;

export function isFaithful({ difference, unanswered, crash, replies }: Outcome): boolean {
  return !difference && !unanswered && !crash && !replies.some(({ text }) => isRefusal(text));
}

export function report(
  recording: Recording,
  outcome: Outcome,
  { what, verbose }: { what: string; verbose?: boolean | undefined },
): string {
  const { last, intents, difference, unanswered, replies } = outcome;
  const verdict = [
    `Replayed ticks ${recording.first} to ${last} of ${recording.shard || "a private server"} on ${what}.`,
    difference ? differs(difference) : `Every intent is the same: ${intents.length.toLocaleString("en")} in all.`,
  ];
  if (unanswered) {
    verdict.push(
      `In tick ${unanswered.tick} the bot asks what the recording cannot answer: ${unanswered.question}.`,
      "From there on it was given the nearest tick's answers, or empty ones.",
    );
  }
  const parts = [verbose && diary(outcome), verdict.join("\n"), failure(recording, outcome), ...replies.map(reply)];
  return parts.filter(Boolean).join("\n\n");
}

function differs({ tick, actor, recorded, replayed, others }: Difference): string {
  const rest = others > 0 ? `\nOthers whose intents differ in that tick: ${others}.` : "";
  const list = (actions: string[]): string => actions.join("; ") || "nothing";
  return `The first difference is in tick ${tick}, for ${actor}:\n  recorded  ${list(recorded)}\n  now       ${list(replayed)}${rest}`;
}

export function failure({ failure: recorded }: Recording, { crash, last }: Outcome): string {
  const wasReached = recorded?.tick === last;
  if (!crash) return wasReached ? `The recorded failure does not come again. It was: ${recorded.message}` : "";
  // The loader cuts a long message short.
  const isSame = wasReached && crash.message.startsWith(recorded.message);
  const before = wasReached && !isSame ? [`In the game it was: ${recorded.message}`] : [];
  const frames = crash.backtrace.map((frame) => `  in ${frame}`);
  const head = `The bot fails in tick ${crash.tick}${isSame ? ", as it did in the game" : ""}: ${crash.message}`;
  return [head, ...frames, ...before].join("\n");
}

function reply({ text, guesses }: Outcome["replies"][number]): string {
  if (guesses.length === 0) return text.trimEnd();
  const more = guesses.length > MOST_GUESSES_SHOWN ? `; and ${guesses.length - MOST_GUESSES_SHOWN} more` : "";
  const list = guesses.slice(0, MOST_GUESSES_SHOWN).join("; ") + more;
  return `${text.trimEnd()}\n(The bot did not read these in that tick, so they come from the nearest one or count as 0: ${list}.)`;
}

function diary({ log, intents }: Outcome): string {
  const orders = intents.map(({ tick, actor, action }) => ({ tick, line: `${actor}: ${action}` }));
  return [...log, ...orders]
    .toSorted((a, b) => a.tick - b.tick)
    .map(({ tick, line }) => `${tick}  ${line}`)
    .join("\n");
}
