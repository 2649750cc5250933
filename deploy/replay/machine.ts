import type { Value } from "../../js/recording/format.ts";

/** What the bridge gives back. */
export interface Answer {
  result?: Value | undefined;
  words?: number[] | undefined;
  /** The call does not return, but fails with this message. */
  thrown?: string | undefined;
}

export type Bridge = (name: string, args: Value[]) => Answer;

export interface Crash {
  message: string;
  /** The innermost function first. */
  backtrace: string[];
}

export type Ending = { result: string | undefined } | { crash: Crash };

/** A fresh instance of the bot, in wasm or native, with a recording for its game. */
export interface Machine {
  run(name: string, args: string[]): Promise<Ending> | Ending;
  close(): Promise<void> | void;
}

/** The game allows a tick half a second, so a run that takes this long will never end. */
export const PATIENCE_SECONDS = 20;

export const HUNG: Crash = { message: `still running after ${PATIENCE_SECONDS} s`, backtrace: [] };

/** Leaves out the functions that only report the failure, and those outside the bot. */
export function ownFrames(frames: string[]): string[] {
  const isOwn = (frame: string): boolean =>
    /quartermaster::/.test(frame) && !/host::(native|bridge|replay|boot::\{)/.test(frame);
  return frames.slice(Math.max(0, frames.findIndex(isOwn)), frames.findLastIndex(isOwn) + 1 || undefined);
}
