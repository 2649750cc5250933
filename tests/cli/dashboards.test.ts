import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../deploy/cli/paths.ts";
import { ALERTS, BOARDS } from "../../deploy/grafana/boards.ts";
import { PROVISIONING, provisionedFiles } from "../../deploy/grafana/provision.ts";
import { stageColony } from "../support/colony.ts";
import { HAS_GRAPHITE, startGraphite } from "../support/graphite.ts";
import { eventually, stageServer, startServer } from "../support/local-server.ts";
import { freePort } from "../support/mock-server.ts";
import { Sandbox } from "../support/sandbox.ts";

const anyName = (key: string) => key.replace(/<\w+>|\$room/g, "*");

test("the provisioned files are those that boards.ts gives", () => {
  for (const [file, text] of provisionedFiles()) {
    assert.ok(readFileSync(join(PROVISIONING, file), "utf8") === text, "Run: ./qm run deploy/grafana/provision.ts");
  }
});

test("a single figure is the last value that is not null", () => {
  const panels = [...provisionedFiles().values()].flatMap((text) => JSON.parse(text).panels ?? []);
  const reducers = panels
    .filter(({ type }) => type === "stat")
    .map(({ options }) => options.reduceOptions.calcs.join());
  assert.deepEqual([...new Set(reducers)], ["lastNotNull"]);
});

test("dashboards and alerts name only keys that are published", () => {
  // A test of the bot holds stats.md to the code.
  const manual = ["stats.md", "live.md"].map((page) => readFileSync(join(ROOT, "docs", page), "utf8")).join("");
  const published = [...manual.matchAll(/^\| `([^`]+)` \|/gm)].map(([, key]) => anyName(key));
  const isPublished = (key: string) =>
    published.some((each) => new RegExp(`^${each.replaceAll("*", "[^.]+")}$`).test(key));
  const queries = BOARDS.flatMap(({ panels }) => panels).flatMap((panel) => panel.queries);
  assert.deepEqual(
    [...queries, ...ALERTS].map(({ key }) => key).filter((key) => !isPublished(key)),
    [],
  );
  assert.equal(isPublished("rooms.*.noSuchKey"), false);
});

const skip = !HAS_GRAPHITE && "Install graphite-carbon and graphite-web to check the dashboards' queries.";

test("from the real server through qm stats into real Graphite, every query has data", { skip }, async (context) => {
  const sandbox = new Sandbox(context);
  const port = await freePort();
  await stageServer(sandbox, async (world) => {
    const { spawn } = await stageColony(world, "W7N3", { level: 8, storage: 300_000 });
    world.patch(world.bot.owned("terminal"), { store: { energy: 5000, O: 500, H: 500, power: 500 } });
    world.patch(world.bot.owned("powerSpawn"), { store: { energy: 5000, power: 100 } });
    // The surplus has a younger colony to go to.
    await stageColony(world, "W8N2", { level: 6 });
    // Creeps that are at work from the first tick, so that every flow shows soon.
    for (const source of world.sources()) world.addCreep("5 work, carry, 3 move", world.freeTiles(source)[0]);
    world.addCreep("6 carry, 3 move", world.freeTiles(spawn)[0]);
    world.addCreep("move", world.freeTiles(world.controller("W8N3"))[0]);
  });
  const [graphite] = await Promise.all([startGraphite(sandbox), startServer(sandbox, port)]);
  sandbox.start(["stats", "--server", "local", "--graphite", `127.0.0.1:${graphite.port}`, "--interval", "1"]);

  const order = await sandbox.qm([
    "console",
    "--server",
    "local",
    "--write",
    "--eval",
    'debug.make("OH", 100, "W7N3")',
  ]);
  assert.equal(order.status, 0, order.stdout + order.stderr);

  const files = [...provisionedFiles().values()].join("").replaceAll("$server", "local");
  const targets = [...files.matchAll(/"target": "(.*)"/g)].map(([, target]) => target);
  assert.ok(targets.length > 30);
  const series = async (target: string, room: string) => (await graphite.render(target.replaceAll("$room", room)))[0];
  // A private server has no market prices.
  for (const target of targets.filter((each) => !each.includes("value.prices")))
    await eventually(`${target} has data`, async () => (await series(target, "W7N3")) ?? series(target, "W8N2"));

  const [limit] = await graphite.render("screeps.local.cpu.limit");
  assert.deepEqual([...new Set(limit.values)], [20]);
  const [colony] = await graphite.render(targets.find((target) => target.includes("*.controllerLevel"))!);
  assert.equal(colony.target, "W7N3");
});
