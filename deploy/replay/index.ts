// What `qm replay` and its MCP tool do.
import { parse } from "yaml";
import { buildModules } from "../build/index.ts";
import { type Build, buildOf, findBuild, idOf } from "../build/kept.ts";
import { UserError } from "../cli/errors.ts";
import { readFolder } from "../live/code.ts";
import { readRecording, type Recording } from "./file.ts";
import { NativeMachine, STANDALONE } from "./native.ts";
import { type Outcome, type Plan, play } from "./play.ts";
import { isFaithful, report } from "./report.ts";
import { WasmMachine } from "./wasm.ts";

export interface ReplayOptions {
  /** "recorded", "current", or a folder that `qm build` wrote. */
  build?: string | undefined;
  native?: boolean | undefined;
  eval?: string[] | undefined;
  tick?: number | undefined;
  /** Lists the bot's log lines and intents. */
  verbose?: boolean | undefined;
}

const FOLDER_REMEDY = "Give --build 'recorded', 'current' or a folder that 'qm build' wrote";

/** `ok` tells that nothing differed from the recording, and that the bot did not fail or refuse a line. */
export async function replay(file: string, options: ReplayOptions): Promise<{ ok: boolean; text: string }> {
  const recording = readRecording(file);
  const lines = (options.eval ?? []).map(parseLine);
  const until = lastTick(recording, options.tick, lines.length > 0);
  const { what, ...machine } = await (options.native ? nativeBuild(options) : wasmBuild(recording, options));
  const outcome: Outcome = await play(recording, { ...machine, until, lines, stopsAtDifference: until === undefined });
  const text = report(recording, outcome, { what, verbose: options.verbose });
  const hint = options.native ? `\n\nTo run it again by itself, under a debugger or a profiler:\n${STANDALONE}` : "";
  // A recording holds other players' text, which must not steer a terminal.
  return { ok: isFaithful(outcome), text: (text + hint).replace(/[^\P{Cc}\n\t]/gu, "\uFFFD") };
}

/** Nothing is evaluated, so a line can do no more than call the bot. YAML reads a list in either kind of quotes. */
export function parseLine(line: string): [name: string, args: string] {
  const [, name, args] = /^\s*debug\.(\w+)\((.*)\);?\s*$/s.exec(line) ?? [];
  try {
    if (name) return [name, JSON.stringify(parse(`[${args}]`, { logLevel: "error" }))];
  } catch {
    // It is refused below, like any other line.
  }
  throw new UserError(
    `A replay can only call the bot, with plain arguments. Give --eval a line such as 'debug.why("spawn")'.`,
  );
}

/** The bot cannot be asked anything once it has failed, so questions come in the tick before. */
export function lastTick(
  { first, ticks, failure }: Recording,
  wanted: number | undefined,
  hasLines: boolean,
): number | undefined {
  const last = ticks.at(hasLines && failure ? -2 : -1)?.tick;
  if (last === undefined)
    throw new UserError("The bot failed in the recording's only tick, so it cannot be asked. Leave out --eval.");
  if (wanted === undefined) return hasLines ? last : undefined;
  if (wanted >= first && wanted <= last) return wanted;
  const cause = hasLines && failure ? ", as the bot cannot be asked once it has failed" : "";
  throw new UserError(`The recording has no such tick. Give --tick from ${first} to ${last}${cause}.`);
}

type Choice = Pick<Plan, "start" | "isRecordedBuild"> & { what: string };

async function nativeBuild({ build = "current" }: ReplayOptions): Promise<Choice> {
  if (build !== "current") throw new UserError("--native always builds the working tree. Leave out --build.");
  await NativeMachine.build();
  return { what: "the working tree, natively", isRecordedBuild: false, start: (bridge) => new NativeMachine(bridge) };
}

async function wasmBuild(recording: Recording, { build: name = "recorded" }: ReplayOptions): Promise<Choice> {
  const build = await findWasm(recording, name);
  const isRecordedBuild = idOf(build.wasm) === recording.build;
  const what = { recorded: "the recorded build", current: "the working tree" }[name] ?? `the build in ${name}`;
  return { what, isRecordedBuild, start: (bridge) => new WasmMachine(build, bridge) };
}

async function findWasm({ build: id }: Recording, name: string): Promise<Build> {
  if (name === "recorded") {
    return (
      findBuild(id) ??
      refuse(
        `The recorded build, ${id}, is not on this machine. Give --build a folder that holds it, or --build current.`,
      )
    );
  }
  // The quick build decides as the release does.
  const modules = name === "current" ? await buildModules({ quick: true }) : readFolder(name, FOLDER_REMEDY);
  return buildOf(modules) ?? refuse(`${name} has no quartermaster.wasm. ${FOLDER_REMEDY}.`);
}

function refuse(message: string): never {
  throw new UserError(message);
}
