// Nukes on a staged colony, and the ramparts under them.
import { standing } from "./base.ts";
import { CRITICAL } from "./plan-rules.ts";
import { range, type RoomObject, type Tile, type World } from "./scenario.ts";

export function launch(world: World, { x, y }: Tile, ticks: number): RoomObject {
  return world.add("nuke", { x, y }, { landTime: world.time + ticks, launchRoomName: "W1N1" });
}

export function rampartOn(world: World, tile: Tile): RoomObject {
  return standing(world, "rampart").find((rampart) => range(rampart, tile) === 0)!;
}

/** The colony's spawns, towers, Storage and terminal. */
export function critical(world: World): RoomObject[] {
  return CRITICAL.flatMap((type) => standing(world, type));
}

/** What the nukes do to a tile in all. */
export function blastOn(tile: Tile, nukes: Tile[]): number {
  const damage = (steps: number) => (steps === 0 ? 10_000_000 : steps <= 2 ? 5_000_000 : 0);
  return nukes.reduce((sum, nuke) => sum + damage(range(nuke, tile)), 0);
}
