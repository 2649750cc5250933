// How a squad keeps together: four as a block, and any number in file.
import { least, reach } from "./body.ts";
import { barrierAt, depth, step } from "./ground.ts";

export function blockAt({ x, y, roomName }: RoomPosition): RoomPosition[] {
  return [0, 1, 2, 3].map((slot) => new RoomPosition(x + (slot & 1), y + (slot >> 1), roomName));
}

export function isOpen(pos: RoomPosition): boolean {
  const isGround = depth(pos) > 0 && pos.lookFor(LOOK_TERRAIN)[0] !== "wall";
  return isGround && !barrierAt(pos) && pos.lookFor(LOOK_CREEPS).every((creep) => creep.my);
}

function orderings<T>(items: T[]): T[][] {
  if (items.length < 2) return [items];
  return items.flatMap((first) => orderings(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

/** Each member's tile in a block, if all can be there in one step. Those with melee parts face the target. */
function seats(members: Creep[], corner: RoomPosition, target?: RoomObject): RoomPosition[] | undefined {
  const tiles = blockAt(corner);
  if (!tiles.every(isOpen)) return undefined;
  const fitting = orderings(tiles).filter((order) => members.every(({ pos }, at) => pos.isNearTo(order[at])));
  const misfit = (member: Creep, seat: RoomPosition) =>
    member.pos.getRangeTo(seat) + (target && reach(member) === 1 ? 10 * seat.getRangeTo(target) : 0);
  return least(fitting, (order) => members.reduce((sum, member, at) => sum + misfit(member, order[at]), 0));
}

/** The top left tile of the block in which four stand, or which they can form in one step. */
export function cornerOf(members: Creep[]): RoomPosition | undefined {
  if (members.length !== 4) return undefined;
  const { x, y, roomName } = members[1].pos;
  const corners = Array.from({ length: 16 }, (_, at) => ({ x: x - 2 + (at % 4), y: y - 2 + (at >> 2) }))
    .filter((tile) => Math.min(tile.x, tile.y) > 0 && Math.max(tile.x, tile.y) < 48)
    .map((tile) => new RoomPosition(tile.x, tile.y, roomName))
    .filter((corner) => seats(members, corner));
  const empty = (corner: RoomPosition) => blockAt(corner).filter((pos) => !members.some((each) => pos.isEqualTo(each)));
  return least(corners, (corner) => empty(corner).length);
}

/** Moves the block to the first of some corners that all can reach. */
export function moveBlock(members: Creep[], corners: RoomPosition[], target?: RoomObject): void {
  if (members.some(({ fatigue }) => fatigue > 0)) return;
  const tiles = corners.map((corner) => seats(members, corner, target)).find(Boolean);
  if (tiles) members.forEach((member, at) => step(member, tiles[at]));
}

/** Each steps where the one before it stood. Those ahead of a gap wait. */
export function moveFile(members: Creep[], next: RoomPosition | undefined): void {
  const gap = members.findIndex(({ pos }, at) => at > 0 && !pos.isNearTo(members[at - 1]));
  if (gap > 0) {
    for (let at = gap; at < members.length; at++) members[at].moveTo(members[at - 1], { reusePath: 0, maxRooms: 1 });
  } else if (next && members.every(({ fatigue }) => fatigue === 0)) {
    members.forEach((member, at) => step(member, at === 0 ? next : members[at - 1].pos));
  }
}
