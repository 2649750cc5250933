import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import { CACHE, ROOT } from "../../deploy/cli/paths.ts";

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** A home and working folder of its own, so that a command can find no real credentials and no real server. */
export class Sandbox {
  readonly home = mkdtempSync(join(tmpdir(), "qm-test-"));
  readonly #running = new Set<() => Promise<unknown>>();

  constructor(context: TestContext) {
    context.after(async () => {
      for (const stop of this.#running) await stop();
      rmSync(this.home, { recursive: true, force: true });
    });
  }

  path(name: string): string {
    return join(this.home, name);
  }

  /** The entries of the audit log. */
  audit(): Record<string, string>[] {
    const log = this.path(".local/state/quartermaster/audit.jsonl");
    return existsSync(log)
      ? readFileSync(log, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  }

  write(name: string, content: string | Uint8Array): string {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** Starts `qm` as a terminal would, leading a process group. */
  start(args: string[], env: Record<string, string> = {}) {
    return this.launch(this.command(args, env));
  }

  /** How to run `qm` here, for whatever starts it by itself. */
  command(args: string[], env: Record<string, string> = {}): Launch {
    return {
      command: process.execPath,
      args: [...NODE_FLAGS, join(ROOT, "deploy/cli/main.ts"), ...args],
      cwd: this.home,
      env: { PATH: process.env.PATH!, HOME: this.home, QM_CACHE: CACHE, ...env },
    };
  }

  /** Starts any program, which is stopped when the test ends. */
  launch({ command, args, ...options }: Launch) {
    const child = spawn(command, args, { ...options, detached: true });
    const outcome: Outcome = { status: null, stdout: "", stderr: "" };
    child.stdout.on("data", (text) => (outcome.stdout += text));
    child.stderr.on("data", (text) => (outcome.stderr += text));
    const ended = once(child, "close").then(([status]) => Object.assign(outcome, { status }));
    this.#running.add(() => (child.kill(), ended));
    return { child, outcome, ended };
  }

  qm(args: string[], env: Record<string, string> = {}): Promise<Outcome> {
    return this.start(args, env).ended;
  }
}

const NODE_FLAGS = ["--no-node-snapshot", "--disable-warning=ExperimentalWarning"];

/** A refusal is one line on stderr, nothing on stdout, and a failing exit status. */
export function assertRefused({ status, stdout, stderr }: Outcome, cause: RegExp): void {
  assert.match(stderr, cause);
  assert.match(stderr, /^qm: [^\n]+\n$/);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
}
