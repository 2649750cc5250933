export function depth({ x, y }: RoomPosition): number {
  return Math.min(x, y, 49 - x, 49 - y);
}

/** Whether a structure keeps strangers off its tile. */
export function bars({ structureType }: Structure): boolean {
  return structureType !== STRUCTURE_ROAD && structureType !== STRUCTURE_CONTAINER;
}

/** What a blow at a tile would hit: its rampart, or else the structure that stands there. */
export function barrierAt(pos: RoomPosition): Structure | undefined {
  const structures = pos.lookFor(LOOK_STRUCTURES).filter((structure) => bars(structure) && structure.hits);
  return structures.find(({ structureType }) => structureType === STRUCTURE_RAMPART) ?? structures[0];
}

export function isCovered({ pos }: RoomObject): boolean {
  return barrierAt(pos)?.structureType === STRUCTURE_RAMPART;
}

export function step(creep: Creep, to: RoomPosition): void {
  if (!creep.pos.isEqualTo(to)) creep.move(creep.pos.getDirectionTo(to));
}

export function enter(creep: Creep, room: string): void {
  creep.moveTo(new RoomPosition(25, 25, room), { range: 23 });
}

/** Takes a creep off the border, which would carry it back. */
export function stepInside(creep: Creep): void {
  if (depth(creep.pos) === 0) creep.moveTo(25, 25, { range: 23, maxRooms: 1 });
}

/** Walks out of a room by the nearest exit, and waits just beyond it. */
export function leave(creep: Creep, room: string): void {
  if (creep.room.name !== room) return stepInside(creep);
  const exit = creep.pos.findClosestByPath(FIND_EXIT, { ignoreCreeps: true });
  if (exit) creep.moveTo(exit, { maxRooms: 1, reusePath: 0 });
}

function obstacles(name: string): CostMatrix {
  const costs = new PathFinder.CostMatrix();
  const room = Game.rooms[name];
  const things = room ? [...room.find(FIND_STRUCTURES).filter(bars), ...room.find(FIND_CREEPS)] : [];
  for (const { pos } of things) costs.set(pos.x, pos.y, 255);
  return costs;
}

/** Runs from creeps, around swamps and over the border if need be. */
export function flee(creep: Creep, from: Creep[]): void {
  const goals = from.map(({ pos }) => ({ pos, range: 10 }));
  const [next] = PathFinder.search(creep.pos, goals, { flee: true, maxRooms: 2, roomCallback: obstacles }).path;
  if (next) step(creep, next);
}
