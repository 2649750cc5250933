// Runs the working tree as a native program, and answers its calls over a pipe. `src/host/native.rs` is the other end.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Value } from "../../js/recording/format.ts";
import { ROOT, TARGET } from "../cli/paths.ts";
import { run } from "../cli/process.ts";
import { rustEnvironment } from "../cli/provision.ts";
import { type Bridge, type Ending, HUNG, type Machine, ownFrames, PATIENCE_SECONDS } from "./machine.ts";

const PROGRAM = join(TARGET, "replay/replay");
const ANSWERS = join(TARGET, "replay/answers.jsonl");

/** Runs the last native replay again, with no other process. */
export const STANDALONE: string = `${PROGRAM} ${ANSWERS}`;

type Message = { call: string; args: Value[] } | { returned: string | null } | { failed: string; backtrace: string };

export class NativeMachine implements Machine {
  readonly #bridge: Bridge;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #ended: Promise<unknown[]>;
  readonly #lines: AsyncIterator<string>;
  readonly #sent: string[] = [];

  static async build(): Promise<void> {
    await run("cargo", ["build", "--bin", "replay", "--profile", "replay"], { env: rustEnvironment() });
  }

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    // A backtrace gives its paths from the current folder.
    this.#child = spawn(PROGRAM, { cwd: ROOT, stdio: ["pipe", "pipe", "inherit"] });
    this.#ended = once(this.#child, "close");
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
  }

  async run(name: string, args: string[]): Promise<Ending> {
    const patience = setTimeout(() => this.#child.kill(), PATIENCE_SECONDS * 1000);
    try {
      this.#send({ name, args });
      for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
        const message: Message = JSON.parse(line.value);
        if ("returned" in message) return { result: message.returned ?? undefined };
        if ("failed" in message) return { crash: { message: message.failed, backtrace: framesOf(message.backtrace) } };
        const { result, words, thrown } = this.#bridge(message.call, message.args);
        this.#send({
          name: message.call,
          result: result?.toString().toWellFormed(),
          words,
          thrown: thrown?.toWellFormed(),
        });
        // Only silence counts, since the pipe makes a native tick far slower than the game's.
        patience.refresh();
      }
      const [status, signal] = await this.#ended;
      return {
        crash: this.#child.killed ? HUNG : { message: `the program ended with ${signal ?? status}`, backtrace: [] },
      };
    } finally {
      clearTimeout(patience);
    }
  }

  async close(): Promise<void> {
    this.#child.kill();
    await this.#ended;
    writeFileSync(ANSWERS, this.#sent.join(""));
  }

  #send(line: object): void {
    const text = `${JSON.stringify(line)}\n`;
    this.#sent.push(text);
    this.#child.stdin.write(text);
  }
}

function framesOf(backtrace: string): string[] {
  const frames = [...backtrace.matchAll(/^ *\d+: (.*)(?:\n +at (?:\.\/)?(.*))?/gm)];
  return ownFrames(frames.map(([, name, place]) => (place?.startsWith("src/") ? `${name} at ${place}` : name)));
}
