// Installs the package as a user does, outside the checkout. It needs npm's registry and builds the bot from nothing.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { globSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { CACHE, ROOT } from "../../../deploy/cli/paths.ts";
import { Sandbox } from "../../support/sandbox.ts";

test("an installed package builds and plays", async (context) => {
  const sandbox = new Sandbox(context);
  // A cache of its own that borrows the toolchains, so that the copy and its build products go with the sandbox.
  const cache = sandbox.path("cache");
  mkdirSync(cache);
  for (const name of globSync("{node,rust,engine,bindgen}-*", { cwd: CACHE })) {
    symlinkSync(join(CACHE, name), join(cache, name));
  }
  const { QM_MODULES: _built, QM_DIST: _dist, CARGO_TARGET_DIR: _target, ...inherited } = process.env;
  const env = { ...inherited, QM_CACHE: cache };
  const run = async (cwd: string, program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { cwd, env })).stdout;

  async function installAndPlay(name: string, source: string): Promise<void> {
    const project = sandbox.path(name);
    sandbox.write(`${name}/package.json`, "{}");
    await run(project, "npm", "install", "--no-audit", "--no-fund", source);
    const qm = (...args: string[]) => run(project, join(project, "node_modules/.bin/qm"), ...args);

    assert.match(await qm("demo", "--ticks", "600"), /Played 600 ticks: [1-9][\d,]* control points, [1-9]\d* creeps/);
    assert.ok(statSync(join(project, "quartermaster-demo.html")).size > 10_000);
    await qm("build");
    assert.deepEqual(readdirSync(join(project, "dist")), ["main.js", "quartermaster.wasm"]);
    await assert.rejects(qm("test"), /qm: An installed package has nothing .* Run it in a checkout/);
  }

  await context.test("from the tarball of npm pack", async () => {
    const tarball = await run(ROOT, "npm", "pack", "--silent", "--pack-destination", sandbox.home);
    await installAndPlay("from tarball", sandbox.path(tarball.trim()));
  });

  await context.test("from a git URL", async () => {
    // A repository of today's files, committed or not.
    const repository = sandbox.path("repository.git");
    const git = (...args: string[]) => run(ROOT, "git", `--git-dir=${repository}`, `--work-tree=${ROOT}`, ...args);
    await run(sandbox.home, "git", "init", "--bare", repository);
    await git("add", "--all");
    await git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--no-gpg-sign", "--message=All");
    await installAndPlay("from-git", `git+${pathToFileURL(repository)}`);
  });
});
