// A map is often the dump of a world in play. Its objects start afresh here: nothing is owned, mined or cooling down,
// because its owners are gone and its timers count the ticks of another server.
import { C } from "../official/constants.ts";
import type { Fields } from "../storage/documents.ts";
import type { MapObject, MapRoom } from "./schema.ts";

const USUAL_DENSITY = 2;

/** The object as a new world has it, or undefined for one that a new world lacks. */
export function freshObject(object: MapObject, room: MapRoom, isOpen: (room: string) => boolean): Fields | undefined {
  if (object.type === "other") return undefined;
  const isWild = !room.objects.some(({ type }) => type === "controller");
  const state = stateOf(object, isWild, isOpen);
  return state && { type: object.type, room: room.room, x: object.x, y: object.y, ...state };
}

function stateOf(object: MapObject, isWild: boolean, isOpen: (room: string) => boolean): Fields | undefined {
  switch (object.type) {
    case "controller":
      return { level: 0 };
    case "source": {
      const energy = isWild ? C.SOURCE_ENERGY_KEEPER_CAPACITY : C.SOURCE_ENERGY_NEUTRAL_CAPACITY;
      return { energy, energyCapacity: energy, ticksToRegeneration: C.ENERGY_REGEN_TIME };
    }
    case "mineral": {
      const density = object.density ?? USUAL_DENSITY;
      return { mineralType: object.mineralType, density, mineralAmount: C.MINERAL_DENSITY[density] };
    }
    case "deposit":
      return { depositType: object.depositType, harvested: 0, decayTime: C.DEPOSIT_DECAY_TIME };
    case "keeperLair":
      return {};
    case "extractor":
      // In a room that can be claimed it was a player's.
      return isWild ? {} : undefined;
    case "constructedWall":
      // One with a timer fenced a novice area or a new player, and one without hits is indestructible.
      if (object.decayTime) return undefined;
      return object.hits ? { hits: object.hits, hitsMax: C.WALL_HITS_MAX } : {};
    case "portal": {
      const { destination } = object;
      const arrives = destination.x !== undefined && destination.y !== undefined && isOpen(destination.room);
      return arrives ? { destination } : undefined;
    }
    case "other":
      return undefined;
  }
}
