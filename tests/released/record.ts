// Saves the fixtures of a release. In a checkout of it: ./qm run tests/released/record.ts <commit>
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { download } from "../../deploy/snapshot/download.ts";
import { writeSnapshot } from "../../deploy/snapshot/file.ts";
import { stageColony } from "../support/colony.ts";
import { crew } from "../support/crew.ts";
import { addOrder, stageWorks } from "../support/industry.ts";
import { ask, channelTo } from "../support/operator.ts";
import { FIXTURES, MEMORY_KEY, publicNames } from "../support/released.ts";
import { addDeposit, Hostile, World } from "../support/scenario.ts";

const [FIRST, SECOND] = ["W1N1", "W3N2"];

function save(world: World, path: string): void {
  const checkpoint = world.save();
  writeFileSync(`${path}.memory.json`, world.bot.rawMemory);
  delete checkpoint.env[MEMORY_KEY];
  writeFileSync(`${path}.world.json.gz`, gzipSync(JSON.stringify(checkpoint), { level: 9 }));
}

async function order(world: World, ...calls: string[]): Promise<void> {
  for (const call of calls) {
    const reply = await ask(world, call);
    if (reply.startsWith("Refused")) throw new Error(`${call}: ${reply}`);
  }
}

async function young(folder: string): Promise<void> {
  const world = await World.create();
  world.found("W7N3");
  await world.run(1200);
  save(world, join(folder, "young"));
}

/** Two colonies with remotes, a deposit, industry orders and changed settings. */
async function mature(folder: string): Promise<World> {
  const world = await World.create({ gcl: 4, cpu: 100, idDigits: 24 });
  await stageWorks(world, FIRST, { U: 4000, H: 4000, O: 3000, L: 6000 }, { level: 7, rampartHits: 300_000 });
  await stageColony(world, SECOND, { level: 6, storage: 120_000 });
  addDeposit(world, "W0N1", { type: "silicon" });
  addOrder(world, "buy", "L", 1);
  await world.run(2);
  await order(world, 'set("authority.expansion", "manual")', 'set("remotes.rooms", 2)', 'set("market.mostPrice", 3)');
  await order(world, 'set("defense.overpower", 2)', 'player("Alice", "friendly")', 'player("Mallory", "enemy")');
  await order(world, `alarm("${FIRST}", "energy", "stock", "below", 1000)`);
  const isBusy = () => world.time > 1800 && crew(world, "prospector").length > 0 && crew(world, "reserver").length > 0;
  await world.until(isBusy, 4000);
  await order(world, `make("UH", 3000, "${FIRST}")`, `sell("L", 2000, 5, "${FIRST}")`, `target("${SECOND}", "O", 500)`);
  await order(world, `boost("UO", "${world.sources(SECOND)[0]._id}")`);
  await order(world, `pin("${crew(world, "upgrader", FIRST).at(-1)?.name}", "${FIRST}")`);
  await world.run(120);
  save(world, join(folder, "mature"));
  return world;
}

/** The same empire while it founds a colony, is raided in a remote, and has a fault on record. */
async function troubled(world: World, folder: string): Promise<void> {
  await order(world, `colonize("W1N4", "${FIRST}")`, "override(4, 5000)");
  await world.until(() => crew(world, "claimer").length > 0, 800);
  const remote = crew(world, "harvester").find(({ room }) => ![FIRST, SECOND].includes(room))!;
  new Hostile(world, "Raider").send("5 tough, 7 move, 2 attack", world.freeTiles(remote)[6], { task: "hunt" });
  world.bot.evaluate(`{ const find = Room.prototype.find;
    Room.prototype.find = function (type) {
      if (type !== FIND_DROPPED_RESOURCES) return find.apply(this, arguments);
      Room.prototype.find = find;
      throw new Error("a passing fault");
    }; } 0`);
  await world.until(() => crew(world, "guard").length > 0, 400);
  save(world, join(folder, "troubled"));
}

export default async function record(_: unknown, [release]: string[]): Promise<void> {
  const folder = join(FIXTURES, release);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "names.json"), `${JSON.stringify(publicNames(), null, 1)}\n`);
  await young(folder);
  const world = await mature(folder);
  writeSnapshot(join(folder, "snapshot.json"), await download(channelTo(world), FIRST));
  await troubled(world, folder);
}
