// The engine harness. docs/testing.md shows how to use it.
export { C } from "./official/constants.ts";
export { Hostile } from "./hostile.ts";
export { addDeposit, addInvaderCore, addPowerBank, addStronghold, enableRaids, raid } from "./npcs.ts";
export type { Player, PlayerOptions, TickCost } from "./player.ts";
export { chooseSpawnTile, spawnTileProblem } from "./spawn-site.ts";
export type { ColonyOptions } from "./stage.ts";
export type { Checkpoint } from "./storage/database.ts";
export { range } from "./terrain.ts";
export { INVADER, type Place, type RoomObject, SOURCE_KEEPER, type Tile } from "./types.ts";
export { World, type WorldOptions } from "./world.ts";
