// Remote sources between two colonies, behind walls, and beside the operator's own sites.
import assert from "node:assert/strict";
import { stageColony } from "../../support/colony.ts";
import { crew } from "../../support/crew.ts";
import { ask, holdBucket, nextStats, statAt } from "../../support/operator.ts";
import { remoteColony, remotes } from "../../support/outside.ts";
import { range, scenario, type World } from "../../support/scenario.ts";

const { checkpoint, room } = await remoteColony();
const WINDING_DOWN = 5;

function admitted(world: World, home: string): Record<string, { estimate: number }> {
  const sources = (statAt(world, `rooms.${home}.remotes.sources`) ?? {}) as Record<string, any>;
  return Object.fromEntries(Object.entries(sources).filter(([, { lifecycle }]) => lifecycle !== WINDING_DOWN));
}

scenario(
  "two colonies that both hold a source leave it to the one that nets more",
  { checkpoint, gcl: 2, cpu: 60 },
  async (world) => {
    await stageColony(world, "W8N4", { level: 3 });
    await ask(world, 'set("remotes.range", 3)');
    await ask(world, 'set("remotes.rooms", 12)');
    const isWeighed = () =>
      (world.bot.memory.qm_remotes as any).data.W8N4?.operations.find((it: any) => it.room === room);
    await world.until(() => isWeighed()?.sources.every((it: any) => it.way), 300);
    world.bot.editMemory(({ qm_remotes: { data } }: any) => {
      for (const home of ["W7N3", "W8N4"])
        for (const source of data[home].operations.find((it: any) => it.room === room).sources) source.admitted = 1;
    });
    await world.run(60, () => world.fillEnergy("W8N4"));
    const [first, second] = ["W7N3", "W8N4"].map((home) => admitted(world, home));
    assert.deepEqual(
      Object.keys(first).filter((id) => id in second),
      [],
    );

    const rows = await ask(world, "remotes()");
    for (const { _id, x, y } of world.sources(room)) {
      const nets = [...rows.matchAll(new RegExp(`^${room}:${x},${y} +\\w+(?: +[\\d.]+){7} +(-?[\\d.]+)`, "gm"))];
      const best = Math.max(...nets.map(([, net]) => Number(net)));
      assert.equal(nets.length, 2);
      assert.ok((first[_id] ?? second[_id]).estimate > best - 0.6, rows);
    }
  },
);

scenario(
  "walls that close every exit stop the spawning for remotes, and why names one",
  { checkpoint },
  async (world) => {
    await world.run(30);
    const open = world.freeTiles({ x: 25, y: 25 });
    const ring = open.filter(({ x, y }) => Math.min(x, y, 49 - x, 49 - y) === 2);
    const walls = ring.map((tile) => world.addStructure("constructedWall", tile, { hits: 1000 }));
    const abroad = ({ name, room: at }: any) => /^(reserver|scout)/.test(name) || at !== world.home;
    world.remove(world.bot.owned("creep").filter(abroad));
    const known = new Set(world.bot.owned("creep").map(({ name }) => name));
    await world.run(150, () => world.fillEnergy());
    const posts = (world.bot.memory.qm_roster as any).data.filter((it: any) => !known.has(it.name));
    assert.deepEqual(
      posts.filter((it: any) => it.post && !it.post.startsWith(world.home)),
      [],
    );
    assert.deepEqual(crew(world, "scout"), []);
    const [, x, y] = /the wall at W7N3:(\d+),(\d+) blocks the way/.exec(await ask(world, 'why("remote")')) ?? [];
    assert.ok(walls.some((wall) => range(wall, { x: Number(x), y: Number(y) }) === 0));

    world.remove(walls);
    await world.until(() => crew(world, "harvester", room).length > 0, {
      limit: 300,
      eachTick: () => world.fillEnergy(),
    });
  },
);

scenario(
  "the operator's own site in a remote stays when the bot gives that remote up",
  { checkpoint },
  async (world) => {
    await ask(world, 'set("remotes.rooms", 3)');
    world.setLevel(4);
    world.addStructures("storage", 1, world.bot.owned("spawn")[0], { store: { energy: 50_000 } });
    await world.until(() => new Set(remotes(world).map((it) => it.room)).size > 1, {
      limit: 400,
      eachTick: () => world.fillEnergy(),
    });
    const rooms = [...new Set(remotes(world).map((it) => it.room))];
    await world.until(() => rooms.every((it) => crew(world, "harvester", it).length > 0), {
      limit: 500,
      eachTick: () => world.fillEnergy(),
    });
    const sites = rooms.map((it) => world.addSite("road", world.freeTiles({ room: it, x: 25, y: 25 })[0]));
    await ask(world, 'set("remotes.rooms", 1)');
    await world.run(130);
    assert.ok(remotes(world).some(({ lifecycle }) => lifecycle === "windingDown"));
    assert.deepEqual(
      sites.filter((site) => !world.get(site)),
      [],
    );
  },
);

scenario("a creep that is shot abroad brings no mail from the game", { checkpoint }, async (world) => {
  const rival = world.addPlayer("Rival");
  world.remove(crew(world, "scout"));
  await world.run(3);
  const [victim] = crew(world, "harvester", room);
  world.addCreep("ranged_attack, move", world.freeTiles(victim)[0], { user: rival.id });
  rival.configure({
    code: "module.exports.loop = () => Object.values(Game.creeps).forEach((it) => it.rangedMassAttack());",
  });
  await world.until(() => world.get(victim)!.hits! < victim.hits!, 5);
  assert.deepEqual(world.bot.mail, []);
});

scenario("austerity does not slow a claimer", { gcl: 2 }, async (world) => {
  await stageColony(world, "W7N3", { level: 4 });
  await stageScout(world);
  await world.until(() => crew(world, "claimer").length > 0, { limit: 300, eachTick: () => world.fillEnergy() });
  holdBucket(world, () => 1000);
  await nextStats(world);
  await world.until(() => world.controller("W8N3").user === world.bot.id, 120);
});

async function stageScout(world: World): Promise<void> {
  world.addCreep("move", world.freeTiles(world.controller("W8N3"))[9], { name: "scout-W7N3-9000" });
  await world.run(2);
  await ask(world, 'colonize("W8N3")');
}
