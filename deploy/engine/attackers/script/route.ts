// The way through a base's barriers, for one creep or for a block of four.
import { can } from "./body.ts";
import { bars, depth } from "./ground.ts";

const BARRED = 255;
const COST = {
  plain: 1,
  swamp: 5,
  barrier: 10,
  mostHits: 140,
  towers: 60,
  exposure: 3,
  besideDefender: 30,
  shunned: 40,
};

/** From 0 at a tower's worst range to 1 at its best. */
function closeness(towers: RoomPosition[], x: number, y: number): number {
  const falloff = (tower: RoomPosition) =>
    (TOWER_FALLOFF_RANGE - tower.getRangeTo(x, y)) / (TOWER_FALLOFF_RANGE - TOWER_OPTIMAL_RANGE);
  return towers.reduce((sum, tower) => sum + Math.min(1, Math.max(0, falloff(tower))) / towers.length, 0);
}

function raise(costs: CostMatrix, { x, y }: RoomPosition, extra: number, range: number = 0): void {
  for (let column = Math.max(0, x - range); column <= Math.min(49, x + range); column++) {
    for (let row = Math.max(0, y - range); row <= Math.min(49, y + range); row++) {
      const cost = costs.get(column, row);
      if (cost < BARRED) costs.set(column, row, Math.min(BARRED - 1, Math.round(cost + extra)));
    }
  }
}

function bareGround(room: Room, towers: RoomPosition[]): CostMatrix {
  const [costs, terrain] = [new PathFinder.CostMatrix(), room.getTerrain()];
  for (let tile = 0; tile < 2500; tile++) {
    const [x, y] = [tile % 50, Math.floor(tile / 50)];
    const ground = terrain.get(x, y);
    const isBarred = ground === TERRAIN_MASK_WALL || Math.min(x, y, 49 - x, 49 - y) === 0;
    const walk = ground === TERRAIN_MASK_SWAMP ? COST.swamp : COST.plain;
    costs.set(x, y, isBarred ? BARRED : Math.round(walk * (1 + COST.exposure * closeness(towers, x, y))));
  }
  return costs;
}

/** A barrier costs by its hits and by the towers' damage there, so the cheapest way leads through the weakest. */
export function siegeCosts(room: Room, shunned: RoomPosition[]): CostMatrix {
  const barriers = room.find(FIND_STRUCTURES).filter(bars);
  const towers = barriers.filter(({ structureType }) => structureType === STRUCTURE_TOWER).map(({ pos }) => pos);
  const costs = bareGround(room, towers);
  const most = Math.max(50_000, ...barriers.map(({ hits }) => hits ?? 0));
  for (const { pos, hits } of barriers) {
    if (!hits) costs.set(pos.x, pos.y, BARRED);
    else
      raise(costs, pos, COST.barrier + (COST.mostHits * hits) / most + COST.towers * closeness(towers, pos.x, pos.y));
  }
  for (const foe of room.find(FIND_HOSTILE_CREEPS)) {
    if (can(foe, ATTACK)) raise(costs, foe.pos, COST.besideDefender, 1);
    else raise(costs, foe.pos, COST.swamp);
  }
  for (const pos of shunned) raise(costs, pos, COST.shunned, 4);
  return costs;
}

/** The costs for a block of four, by its top left tile. */
export function blockCosts(single: CostMatrix): CostMatrix {
  const costs = new PathFinder.CostMatrix();
  for (let tile = 0; tile < 2500; tile++) {
    const [x, y] = [tile % 50, Math.floor(tile / 50)];
    const four = [single.get(x, y), single.get(x + 1, y), single.get(x, y + 1), single.get(x + 1, y + 1)];
    costs.set(x, y, x === 49 || y === 49 ? BARRED : Math.max(...four));
  }
  return costs;
}

/** The tiles to the nearest goal, or nothing if there is no way. */
export function route(from: RoomPosition, goals: RoomPosition[], range: number, costs: CostMatrix) {
  const { path, incomplete } = PathFinder.search(
    from,
    goals.map((pos) => ({ pos, range })),
    { maxRooms: 1, maxOps: 5000, heuristicWeight: 1, roomCallback: () => costs },
  );
  return incomplete ? undefined : path.filter((pos) => depth(pos) > 0);
}
