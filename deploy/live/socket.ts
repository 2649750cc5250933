import { UserError } from "../cli/errors.ts";
import type { Connection } from "./connection.ts";

/** A signed-in WebSocket, which `closing` closes. `what` names its purpose in a refusal. */
export async function openSocket(
  connection: Connection,
  what: string,
  closing: AbortSignal,
): Promise<{ socket: WebSocket; userId: string }> {
  const { target, timeoutSeconds } = connection;
  const { userId, token } = await connection.session();
  closing.throwIfAborted();
  const socket = new WebSocket(new URL("socket/websocket", target.url));
  const close = (): void => socket.close();
  closing.addEventListener("abort", close);
  socket.addEventListener("close", () => closing.removeEventListener("abort", close));

  const signedIn = Promise.withResolvers<boolean>();
  const patience = setTimeout(() => signedIn.resolve(false), timeoutSeconds * 1000);
  socket.addEventListener("open", () => socket.send(`auth ${token}`));
  for (const end of ["error", "close"]) socket.addEventListener(end, () => signedIn.resolve(false));
  socket.addEventListener("message", ({ data }) => {
    if (String(data).startsWith("auth ")) signedIn.resolve(String(data).startsWith("auth ok"));
  });
  const accepted = await signedIn.promise;
  clearTimeout(patience);
  if (accepted) return { socket, userId };
  close();
  throw new UserError(
    `"${target.name}" did not open ${what}. Check that the login in ${target.source} has full access, and that no proxy blocks WebSockets.`,
  );
}

/** The socket also carries greetings that are not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
