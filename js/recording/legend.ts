/** Words for handles, so that a replay can say which creep or structure an intent concerns. */

import { handlesAfter, objectOf } from "../bridge/handles.ts";

type Thing = RoomObject &
  Partial<Pick<Creep, "name" | "my" | "owner" | "body">> & { structureType?: string; resourceType?: string };

function describe(thing: Thing): string {
  if (thing.name !== undefined && !thing.structureType) {
    return thing.my ? `creep ${thing.name}` : `${thing.owner?.username}'s creep ${thing.name}`;
  }
  const others = { source: Source, mineral: Mineral, deposit: Deposit, tombstone: Tombstone, ruin: Ruin };
  const other = (): string | undefined => Object.entries(others).find(([, type]) => thing instanceof type)?.[0];
  const site = thing instanceof ConstructionSite ? " site" : "";
  const kind = thing.structureType ?? other() ?? `dropped ${thing.resourceType}`;
  return `${kind}${site} at ${thing.pos.roomName}:${thing.pos.x},${thing.pos.y}`;
}

export class Legend {
  private last = 0;
  private readonly named = new Set<number>();
  private readonly mentioned = new Set<number>();

  /** Any number in a call may be an older handle, whose object was out of sight when the recording began. */
  mention(args: unknown[]): void {
    for (const arg of args) if (typeof arg === "number" && !this.named.has(arg)) this.mentioned.add(arg);
  }

  addTo(names: Record<number, string>): void {
    const fresh = handlesAfter(this.last);
    this.last = fresh.at(-1) ?? this.last;
    for (const handle of [...fresh, ...this.mentioned]) {
      const thing = objectOf<Thing>(handle);
      if (!thing) continue;
      names[handle] = describe(thing);
      this.named.add(handle);
    }
    this.mentioned.clear();
  }
}
