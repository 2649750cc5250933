// A room of a real server. Its objects come over the socket, as a private server offers them in no other way.
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import type { Connection } from "../live/connection.ts";
import { readTerrain, roomChannel } from "../live/room.ts";
import { openSocket, parseJson } from "../live/socket.ts";
import type { Plot } from "./planner.ts";

const coordinate = z.number().int().min(0).max(49);
const thingShape = z.object({
  type: z.string(),
  x: coordinate,
  y: coordinate,
  user: z.string().nullish(),
  hits: z.number().nullish(),
  hitsMax: z.number().nullish(),
});
/** The first update of a subscription holds every object in full. */
const updateShape = z.tuple([z.string().startsWith("room:"), z.object({ objects: z.record(z.string(), z.unknown()) })]);

export async function livePlot(connection: Connection, room: string): Promise<Plot> {
  const terrain = await readTerrain(connection, room);
  const { objects, user } = await readObjects(connection, room);
  if (!objects.some(({ type }) => type === "controller")) {
    throw new UserError(`${room} on "${connection.target.name}" has no controller. Name a room that can be claimed.`);
  }
  return { room, terrain, objects, user };
}

async function readObjects(connection: Connection, room: string): Promise<Pick<Plot, "objects" | "user">> {
  const { target, timeoutSeconds } = connection;
  const done = new AbortController();
  const { socket, userId } = await openSocket(connection, `the room ${room}`, done.signal);
  const first = Promise.withResolvers<unknown[] | undefined>();
  const patience = setTimeout(() => first.resolve(undefined), timeoutSeconds * 1000);
  socket.addEventListener("close", () => first.resolve(undefined));
  socket.addEventListener("message", ({ data }) => {
    const update = updateShape.safeParse(parseJson(String(data))).data;
    if (update) first.resolve(Object.values(update[1].objects));
  });
  socket.send(`subscribe ${roomChannel(target, room)}`);
  const objects = await first.promise;
  clearTimeout(patience);
  done.abort();
  if (!objects) {
    throw new UserError(
      `"${target.name}" did not show ${room} within ${timeoutSeconds} s. It must be running ticks, and shows an account two rooms at a time: close one in the game.`,
    );
  }
  return { objects: objects.flatMap((object) => thingShape.safeParse(object).data ?? []), user: userId };
}
