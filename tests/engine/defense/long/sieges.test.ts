// Each squad against finished bases with default settings, in two stock rooms and a real one.
import assert from "node:assert/strict";
import { AWKWARD_MAP } from "../../../support/maps.ts";
import { scenario } from "../../../support/scenario.ts";
import { besiege, fortress, VITAL } from "../../../support/siege.ts";

const SQUADS = ["duo", "rangedQuad", "breachingQuad"] as const;
const ROOMS = [{ room: "W7N3" }, { room: "W2N8" }, { room: "E13N3", map: AWKWARD_MAP }];

// One world runs at a time, so all are staged before the first scenario.
const bases = [];
for (const { room, ...where } of ROOMS) {
  const checkpoint = await fortress(room, { ...where, level: 8, rampartHits: 3_000_000 });
  const younger = [];
  for (const level of [6, 7])
    younger.push({ level, young: await fortress(room, { ...where, level, safeModes: 1, warStock: 0 }) });
  bases.push({ room, checkpoint, younger });
}

for (const { room, checkpoint, younger } of bases) {
  for (const squad of SQUADS) {
    scenario(`${room} at RCL8 kills a boosted ${squad} or drives it off`, { checkpoint }, async (world, context) => {
      const { outcome, ticks, ours, theirs } = await besiege(world, squad, { boosted: true });
      context.diagnostic(`${outcome} after ${ticks} ticks; we spent ${ours.spent} and they ${theirs.spent}`);
      assert.match(outcome, /killed|left/);
      assert.ok(ticks < 1400, "it died of age");
    });
  }

  for (const { level, young } of younger) {
    for (const [squad, boosted] of SQUADS.flatMap((name) => [[name, false] as const, [name, true] as const])) {
      const name = boosted ? `loses nothing vital to a boosted ${squad}` : `holds a plain ${squad} without safe mode`;
      scenario(`${room} at RCL${level}, with no boosts, ${name}`, { checkpoint: young }, async (world, context) => {
        const { outcome, ticks, ours } = await besiege(world, squad, { boosted });
        context.diagnostic(`${outcome} after ${ticks} ticks`);
        assert.deepEqual(ours.lostOf(...VITAL, "lab"), []);
        assert.ok(boosted || outcome !== "safe mode");
      });
    }
  }
}
