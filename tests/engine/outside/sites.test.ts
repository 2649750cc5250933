import assert from "node:assert/strict";
import { scenario } from "../../support/scenario.ts";

scenario("our own unwanted site abroad is removed out of sight, and the operator's stays", {}, async (world) => {
  world.found("W7N3", { level: 2 });
  const room = "W2N2";
  const [ours, operators] = world.freeTiles({ x: 25, y: 25, room });
  assert.ok(ours && operators);
  world.addSite("road", ours);
  const kept = world.addSite("road", operators);
  await world.run(3);
  world.bot.editMemory((memory) => {
    memory.qm_remotes = { v: 1, data: { W7N3: { operations: [], placed: [`${room}:${ours.x},${ours.y}`] } } };
  });
  world.bot.globalReset();

  const sites = () => world.objects({ type: "constructionSite", room });
  await world.until(() => sites().length < 2, 150);
  assert.deepEqual(
    sites().map((site) => site._id),
    [kept._id],
  );
});
