import { z } from "zod";
import { isMapping, type Mapping } from "../live/credentials-file.ts";
import { pieceOf, type Players } from "./pieces.ts";
import type { Piece, RoomChange } from "./protocol.ts";

const updateShape = z.object({
  gameTime: z.number().nullish(),
  objects: z.record(z.string(), z.unknown()),
  users: z.record(z.string(), z.object({ username: z.string() }).optional().catch(undefined)).nullish(),
});

/** A copy of a room. The server sends all of its objects once, and from then on only the fields that change. */
export class Mirror {
  readonly #objects = new Map<string, Mapping>();
  readonly #pieces = new Map<string, Piece>();
  readonly #names = new Map<string, string>();
  readonly #players: Players;
  #tick: number | undefined;

  constructor(me: string, printable: (text: string) => string) {
    this.#players = { me, printable, nameOf: (user) => this.#names.get(user) };
  }

  get whole(): RoomChange {
    return { tick: this.#tick, changed: [...this.#pieces.values()], gone: [] };
  }

  /** Takes in a message of the room's channel, and returns what it changed. */
  apply(message: unknown): RoomChange {
    const { gameTime, objects = {}, users } = updateShape.safeParse(message).data ?? {};
    for (const [id, user] of Object.entries(users ?? {}))
      if (user) this.#names.set(id, this.#players.printable(user.username));
    this.#tick = gameTime ?? this.#tick;
    // A name can come later than the sign or the reservation that needs it.
    const touched = users ? new Set([...this.#objects.keys(), ...Object.keys(objects)]) : Object.keys(objects);
    for (const [id, fields] of Object.entries(objects)) {
      if (isMapping(fields)) this.#objects.set(id, merge(this.#objects.get(id) ?? {}, fields));
      else this.#objects.delete(id);
    }
    const change: RoomChange = { tick: this.#tick, changed: [], gone: [] };
    for (const id of touched) {
      const piece = pieceOf(id, this.#objects.get(id), this.#players);
      if (piece) {
        this.#pieces.set(id, piece);
        change.changed.push(piece);
      } else if (this.#pieces.delete(id)) change.gone.push(id);
    }
    return change;
  }
}

/** A change to a list, such as a body, comes as an object whose keys are its indexes. */
function merge(known: Mapping, fields: Mapping): Mapping {
  for (const [key, value] of Object.entries(fields)) {
    const old = Object.hasOwn(known, key) ? known[key] : undefined;
    if (key !== "__proto__")
      known[key] = isMapping(value) && old instanceof Object ? merge(old as Mapping, value) : value;
  }
  return known;
}
