import { roomNameOf } from "../room-name.ts";
import { NONE } from "./answer.ts";

export { roomNameOf };

/** The game's names for one family of constants, numbered as wasm numbers them. */
class Codes<Name extends string> {
  private names: Name[] = [];
  private codes = new Map<string, number>();

  define(list: string): void {
    this.names = list.split(",") as Name[];
    this.codes = new Map(this.names.map((name, code) => [name, code]));
  }

  code(name: unknown): number {
    return this.codes.get(name as string) ?? NONE;
  }

  name(code: number): Name {
    return this.names[code] as Name;
  }
}

export const kinds = new Codes<BuildableStructureConstant>();
export const resources = new Codes<ResourceConstant>();
export const parts = new Codes<BodyPartConstant>();

/** The game's own packing of room, x and y, which screeps-game-api relies on too. */
export function packedPos(object: { pos: RoomPosition }): number {
  return (object.pos as unknown as Record<string, number>)["__packedPos"] as number;
}

export function positionOf(packed: number): RoomPosition {
  return new RoomPosition((packed >>> 8) & 0xff, packed & 0xff, roomNameOf(packed >>> 16));
}
