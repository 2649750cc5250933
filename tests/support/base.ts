// Looks at what a colony has built, and builds for it.
import assert from "node:assert/strict";
import { ask } from "./operator.ts";
import { C, type RoomObject, type World } from "./scenario.ts";

/** The types of which a whole base has all that its level allows. */
export const COUNTED = "spawn extension tower storage terminal lab extractor factory powerSpawn nuker observer".split(
  " ",
);

export function standing(world: World, type: string): RoomObject[] {
  return world.objects({ room: world.home, type, user: { $in: [world.bot.id, undefined, null] } });
}

export function sites(world: World, structureType?: string): RoomObject[] {
  return world.bot.owned("constructionSite").filter((site) => !structureType || site.structureType === structureType);
}

/** What the colony's level allows and it lacks, such as "3 extension". */
export function lacking(world: World): string[] {
  const lack = (type: string) =>
    C.CONTROLLER_STRUCTURES[type][world.controller().level!] - standing(world, type).length;
  return COUNTED.filter((type) => lack(type) > 0).map((type) => `${lack(type)} ${type}`);
}

/** Whether the bot says that nothing is left to build. It is asked in every tenth tick. */
export async function isAllBuilt(world: World): Promise<boolean> {
  return world.time % 10 === 0 && /All that the plan .* stands/.test(await ask(world, 'why("build")'));
}

/** Finishes each site as it appears, until the bot says that nothing is left. */
export async function buildAll(world: World, limit: number): Promise<void> {
  await world.until(() => isAllBuilt(world), { limit, what: "the plan is built", eachTick: () => world.finishSites() });
}

export async function planned(world: World): Promise<void> {
  await world.until(() => /planned around/.test(world.bot.log), { limit: 100, what: "a plan" });
}

/** The ids that `debug.sites` offers for approval. */
export async function offered(world: World): Promise<string[]> {
  return (await ask(world, "sites()")).match(/W\d+N\d+-\S+/g) ?? [];
}

export function assertAllStand(world: World, structures: RoomObject[]): void {
  assert.deepEqual(
    structures.filter((structure) => !world.get(structure)).map(({ type, x, y }) => `${type} ${x},${y}`),
    [],
  );
}
