import { UserError } from "../cli/errors.ts";
import type { WorldMap } from "../engine/map.ts";
import { C } from "../engine/official/constants.ts";
import { spawnTileProblem } from "../engine/spawn-site.ts";
import { BOT_ID } from "../engine/stage.ts";
import type { RoomObject, Tile } from "../engine/types.ts";
import type { Plot } from "./planner.ts";

/** A room of the harness, with the bot as its planner. */
export function plotOf(map: WorldMap, room: string): Plot {
  map.checkClaimable(room);
  return { room, terrain: map.terrain(room), objects: map.objects({ room }), user: BOT_ID };
}

/** The plot with a first spawn of ours on a tile. */
export function withSpawn(plot: Plot, at: Tile): Plot {
  const user = plot.user ?? BOT_ID;
  if (plot.objects.some((object) => object.type === "spawn" && object.user === user)) {
    throw new UserError(`${plot.room} has its first spawn already. Leave out --at.`);
  }
  const problem = spawnTileProblem(plot.terrain, plot.objects as RoomObject[], at);
  if (problem)
    throw new UserError(`Tile ${at.x},${at.y} of ${plot.room} ${problem}. Leave out --at to see the best tile.`);
  return { ...plot, user, objects: [...plot.objects, { type: "spawn", ...at, user, hitsMax: C.SPAWN_HITS }] };
}
