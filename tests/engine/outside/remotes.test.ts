// Drills O2 to O4, and the operator's view of a remote.
import assert from "node:assert/strict";
import { crew, held } from "../../support/crew.ts";
import { ask, nextStats, stat } from "../../support/operator.ts";
import { remoteColony, remotes } from "../../support/outside.ts";
import { addInvaderCore, Hostile, INVADER, scenario, type World } from "../../support/scenario.ts";

const { checkpoint, room } = await remoteColony();

const all = (world: World, lifecycle: string) => {
  const sources = remotes(world).filter((source) => source.room === room);
  return sources.length > 0 && sources.every((source) => source.lifecycle === lifecycle);
};
const workers = (world: World) => ["harvester", "hauler", "reserver"].flatMap((role) => crew(world, role, room));
const collected = (world: World) => stat(world, `rooms.${world.home}.ledger.energy.total.remotes`);

async function resumes(world: World, limit: number): Promise<void> {
  const before = collected(world);
  await world.until(
    () => all(world, "active") && crew(world, "harvester", room).length > 0 && collected(world) > before,
    limit,
  );
}

scenario("a remote is reserved, explained, and outlives a global reset", { checkpoint }, async (world) => {
  await world.until(() => Boolean(world.controller(room).reservation), 150);
  await world.until(() => crew(world, "hauler", room).some((hauler) => held(hauler) === 0), 600);
  const posts = crew(world, "harvester", room).map(({ _id }) => _id);
  world.bot.globalReset();
  // A reset may lose the ledger's last entries, so the last instance's total is no base to count from.
  await nextStats(world);
  await resumes(world, 90);
  assert.deepEqual(
    crew(world, "harvester", room)
      .map(({ _id }) => _id)
      .slice(0, posts.length),
    posts,
  );
  assert.match(
    await ask(world, "operations()"),
    new RegExp(`remote-energy:W7N3:${room}:source:\\w+ +active +true +energy`),
  );
  assert.match(await ask(world, 'why("remote")'), /the limit of 1 for remote-energy is reached/);
  assert.match(await ask(world, "allocation()"), /of spawn time +\d+\.\d +\d+\.\d[^]*productive.*\+6\.0 continuity/);
  assert.match(await ask(world, `intel("${room.toLowerCase()}")`), /source .*[^]*Advice: harvest/);
  assert.match(await ask(world, 'why("remote", "W7M3")'), /must be a room name such as W1N1, not "W7M3"/);
  assert.match(await ask(world, 'approve("remote-energy:W7N3:W1N1:source:1")'), /nothing that waits for approval/);
});

scenario("O2: a core pauses a remote until it and its reservation are both gone", { checkpoint }, async (world) => {
  addInvaderCore(world, room);
  const reservation = { user: INVADER, endTime: world.time + 4000 };
  world.patch(world.controller(room), { reservation });
  await world.until(() => all(world, "suspended"), 15);
  assert.match(await ask(world, `why("remote", "${room}")`), /invader core/);
  world.remove(world.objects({ type: "invaderCore", room }));
  world.patch(world.controller(room), { reservation: { ...reservation, endTime: world.time + 80 } });
  await world.run(40);
  assert.ok(all(world, "suspended"));
  assert.match(await ask(world, `why("remote", "${room}")`), /reserved by "Invader"|invader core/);
  await resumes(world, 900);
});

scenario("a reserver attacks what is left of an invader core's reservation", { checkpoint }, async (world) => {
  const endTime = world.time + 900;
  world.patch(world.controller(room), { reservation: { user: INVADER, endTime } });
  await world.until(() => all(world, "suspended"), 15);
  assert.match(
    await ask(world, `why("remote", "${room}")`),
    /reserved by "Invader" for \d+ more ticks.*a reserver attacks/,
  );
  const holder = () => (world.controller(room).reservation as { user: string } | null)?.user;
  await world.until(() => holder() === world.bot.id, { limit: 600, eachTick: () => world.fillEnergy() });
  await resumes(world, 250);
  assert.ok(world.time < endTime);
});

scenario("O3: workers leave a remote that an invader enters, and come back", { checkpoint }, async (world) => {
  const [source] = world.sources(room);
  const far = world
    .freeTiles(source)
    .find(({ x, y }) => Math.max(Math.abs(x - source.x), Math.abs(y - source.y)) > 20)!;
  const before = workers(world).map(({ _id }) => _id);
  world.addCreep("attack", { ...far, room }, { user: INVADER, ageTime: world.time + 200 });
  await world.until(() => all(world, "suspended"), 15);
  await world.until(() => workers(world).length === 0, 150);
  assert.deepEqual(
    before.filter((_id) => world.objects({ _id }).length === 0),
    [],
  );
  await resumes(world, 500);
});

for (const level of [0, 1]) {
  scenario(
    `O4: when a player ${level ? "claims" : "reserves"} it, cargo comes home and nobody contests`,
    { checkpoint },
    async (world) => {
      await world.until(() => crew(world, "hauler", room).some((hauler) => held(hauler) > 0), 200);
      const loaded = crew(world, "hauler", room).filter((hauler) => held(hauler) > 0);
      const user = new Hostile(world, "<b>Rival</b>").player.id;
      if (level) world.claim(room, { level, user });
      else world.patch(world.controller(room), { reservation: { user, endTime: world.time + 4000 } });
      await world.until(() => loaded.every((hauler) => world.get(hauler)?.room === world.home), 150);
      assert.ok(loaded.every((hauler) => held(world.get(hauler)) > 0 || world.get(hauler)?.room === world.home));
      await world.until(() => workers(world).length === 0, 200);
      await world.run(100, () => assert.deepEqual(workers(world), []));
      assert.match(await ask(world, `why("remote", "${room}")`), /(reserved|owned) by "&lt;b>Rival&lt;\/b>"/);
    },
  );
}

scenario("in manual authority a source waits for its approval", { checkpoint }, async (world) => {
  await ask(world, 'set("authority.remotes", "manual")');
  await ask(world, 'set("remotes.rooms", 3)');
  await world.run(60);
  await nextStats(world);
  const before = remotes(world).length;
  assert.equal(stat(world, `rooms.${world.home}.remotes.rooms`), 1);
  const [id] =
    /(?<=\(candidate\): authority.remotes is manual.*approve\(")[^"]+(?=.*could afford it)/.exec(
      await ask(world, 'why("remote")'),
    ) ?? [];
  assert.match(await ask(world, `approve("${id}")`), /^Approved/);
  await world.until(() => remotes(world).length === before + 1, 40);
});
