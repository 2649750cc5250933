// The entry script on machines that lack things. Each gets a PATH of plain shell tools and stand-ins, and no network.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { ROOT } from "../../deploy/cli/paths.ts";
import { findProgram } from "../support/programs.ts";
import { assertRefused, type Outcome, Sandbox } from "../support/sandbox.ts";

const SHELL_TOOLS = "bash basename cat cksum cp cut dirname ln mkdir mktemp readlink rm sleep tail touch".split(" ");

/** Waits as an installer does that gets no answer, in a child whose process id it leaves behind. */
const HANG = 'sleep 600 & echo $! >"$HOME/child"; wait';

class BareMachine extends Sandbox {
  constructor(context: TestContext) {
    super(context);
    mkdirSync(this.path("bin"));
    for (const tool of SHELL_TOOLS) symlinkSync(findProgram(tool)!, this.path(`bin/${tool}`));
  }

  install(program: string, script: string): void {
    chmodSync(this.write(`bin/${program}`, `#!/usr/bin/env bash\n${script}\n`), 0o755);
  }

  script(file: string, args: string[], env: Record<string, string> = {}): Outcome {
    const options = { cwd: this.home, env: { HOME: this.home, PATH: this.path("bin"), ...env }, timeout: 60_000 };
    const { status, stdout, stderr } = spawnSync(this.path("bin/bash"), [join(ROOT, file), ...args], options);
    return { status, stdout: String(stdout), stderr: String(stderr) };
  }

  enter(env?: Record<string, string>): Outcome {
    return this.script("qm", ["build"], env);
  }

  provide(what: string, env?: Record<string, string>): Outcome {
    return this.script("deploy/cli/provision.sh", [what], env);
  }

  assertChildStopped(): void {
    const pid = readFileSync(this.path("child"), "utf8").trim();
    // In a container nobody may collect it, so a zombie counts as stopped.
    assert.match(String(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout), /^\s*(Z.*)?\s*$/);
  }
}

/** The refusal that ends an attempt to install, after the lines that tell of the attempt. */
function lastLine(outcome: Outcome): Outcome {
  return { ...outcome, stderr: outcome.stderr.replace(/^[^]*\n(?=.)/, "") };
}

test("with nothing to install with, one line names what to install", (context) => {
  const machine = new BareMachine(context);
  assertRefused(machine.enter(), /Found no Node 24 .* Install Node 24, or micromamba/);
  assertRefused(
    machine.provide("rust"),
    /Found no Rust .* 'rustup target add wasm32-unknown-unknown', or .*micromamba/,
  );
  assertRefused(machine.provide("engine"), /needs 'python3'\. Install python3, make and a C\+\+ compiler/);
});

test("a Node that is too old does not serve", (context) => {
  const machine = new BareMachine(context);
  machine.install("npm", "exit 1");
  for (const version of ["v20.19.0", "v22.18.0"]) {
    machine.install("node", `echo ${version}`);
    assertRefused(machine.enter(), /Found no Node 24/);
  }
});

test("an installer that hangs is stopped with its children", (context) => {
  const machine = new BareMachine(context);
  machine.install("micromamba", HANG);
  const outcome = machine.enter({ QM_INSTALL_TIMEOUT: "2" });
  assert.match(outcome.stderr, /^Installing Node 24 .*\n.*failed: Stopped after 2 s.*\nqm: .*\n$/);
  assertRefused(lastLine(outcome), /could not install it\. Install Node 24/);
  machine.assertChildStopped();
});

test("a rustup that hangs is stopped too", (context) => {
  const machine = new BareMachine(context);
  machine.install("cargo", "");
  machine.install("rustc", '[ "$1" = --version ] && echo "rustc 1.95.0" || echo "$HOME"');
  machine.install("rustup", HANG);
  assertRefused(lastLine(machine.provide("rust", { QM_INSTALL_TIMEOUT: "2" })), /with the wasm target, and could not/);
  machine.assertChildStopped();
});

test("the user's own Rust is used when it serves", (context) => {
  const machine = new BareMachine(context);
  machine.install("cargo", "");
  machine.install("rustc", '[ "$1" = --version ] && echo "rustc 1.95.0" || echo "$HOME"');
  machine.install("micromamba", "exit 1");
  mkdirSync(machine.path("lib/rustlib/wasm32-unknown-unknown"), { recursive: true });
  assert.deepEqual(machine.provide("rust"), { status: 0, stdout: `${machine.path("bin")}\n`, stderr: "" });
});

test("a broken installation is made anew, past the lock of a killed run, and then kept", (context) => {
  const machine = new BareMachine(context);
  const env = { QM_CACHE: "a cache" };
  const prefix = machine.path("a cache/rust-1.96.0");
  machine.install("micromamba", 'mkdir "$4"; touch "$4/half"; echo "No route to the channel"; exit 1');
  assert.match(machine.provide("rust", env).stderr, /failed: No route to the channel \(all of it: /);

  symlinkSync(String(spawnSync("true").pid), `${prefix}.lock`);
  machine.install("micromamba", 'mkdir "$4"');
  assert.equal(machine.provide("rust", env).status, 0);
  assert.equal(existsSync(join(prefix, "half")), false);

  machine.install("micromamba", "exit 1");
  const { stdout, stderr } = machine.provide("rust", env);
  assert.deepEqual([stdout.split(":")[0], stderr], [`${prefix}/bin`, ""]);
});

test("a lock that a living process holds is waited for, but not for ever", (context) => {
  const machine = new BareMachine(context);
  machine.install("micromamba", "exit 1");
  mkdirSync(machine.path("cache"));
  symlinkSync(String(process.pid), machine.path("cache/node-24.lock"));
  const outcome = machine.enter({ QM_CACHE: "cache", QM_INSTALL_TIMEOUT: "1" });
  assertRefused(lastLine(outcome), new RegExp(`Process ${process.pid} still holds .*\\. Stop it, or delete that file`));
});

test("a cache that cannot be written, or a wrong time limit, is refused", (context) => {
  const machine = new BareMachine(context);
  const below = join(machine.write("file", ""), "cache");
  assertRefused(machine.enter({ QM_CACHE: below }), /Cannot write to the cache .*file\/cache\. Set QM_CACHE/);
  assertRefused(machine.enter({ QM_INSTALL_TIMEOUT: "5m" }), /QM_INSTALL_TIMEOUT is '5m'\. Give it a number/);
});
