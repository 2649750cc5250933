import type { Briefing } from "../protocol.ts";
import type { Link } from "./link.ts";

export const WAITING = "Waiting for the bot's answer ...";

/** Draws a part of the briefing only when it differs, so that a refresh takes no focus or click from the player. */
export function onChange<Part extends keyof Briefing>(
  link: Link,
  part: Part,
  draw: (value: Briefing[Part]) => void,
): void {
  let drawn: string | undefined;
  link.on("briefing", (briefing) => {
    const now = JSON.stringify(briefing[part]);
    if (now !== drawn) draw(briefing[part]);
    drawn = now;
  });
}
