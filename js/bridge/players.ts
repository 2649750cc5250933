/** What players tell each other and the bot: flags, signs and public segments. */
import { writeSegment } from "../segments.ts";
import { put, putList, putText } from "./answer.ts";
import { packedPos } from "./codes.ts";
import { objectOf } from "./handles.ts";
import { ourName } from "./rooms.ts";

const MOST_FLAGS = 200;

/** Half of a surrogate pair is no valid text for wasm, and players can write one. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "?");
}

export function putFlags(words: string): void {
  const starts = words.split(",");
  const names = Object.keys(Game.flags).filter((name) => starts.some((word) => name.toLowerCase().startsWith(word)));
  putList(names.sort().slice(0, MOST_FLAGS), (name) => {
    putText(wellFormed(name));
    put(packedPos(Game.flags[name] as Flag));
  });
}

export function putSign({ controller }: Room): void {
  const { username, text = "" } = controller?.sign ?? {};
  putText(username === SYSTEM_USERNAME ? undefined : username === ourName() ? wellFormed(text) : "");
}

export function sign(creep: number, controller: number, text: string): number {
  return objectOf<Creep>(creep)?.signController(objectOf(controller) as StructureController, text) ?? ERR_NOT_FOUND;
}

export function askForSegment(player: string, segment: number): void {
  RawMemory.setActiveForeignSegment(player || null, segment);
}

export function putForeignSegment(): void {
  const { username, data } = RawMemory.foreignSegment ?? {};
  putText(username);
  putText(typeof data === "string" ? wellFormed(data) : undefined);
}

export function publish(segment: number, text: string): void {
  writeSegment(segment, text);
  RawMemory.setPublicSegments([segment]);
}
