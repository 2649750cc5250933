import { UserError } from "../cli/errors.ts";
import { type Connection, serverHeaders } from "./connection.ts";
import { LoginRefused } from "./failure.ts";

/** Node's WebSocket takes headers, which the browser's type does not know. */
type NodeWebSocket = new (url: URL, init: { headers: Record<string, string> }) => WebSocket;

/** A signed-in WebSocket, which `closing` closes. `what` names its purpose in a refusal. */
export async function openSocket(
  connection: Connection,
  what: string,
  closing: AbortSignal,
): Promise<{ socket: WebSocket; userId: string }> {
  const { target, timeoutSeconds } = connection;
  const { userId, token } = await connection.session();
  closing.throwIfAborted();
  const socket = new (WebSocket as unknown as NodeWebSocket)(new URL("socket/websocket", target.url), {
    headers: serverHeaders(target),
  });
  const close = (): void => socket.close();
  closing.addEventListener("abort", close);
  socket.addEventListener("close", () => closing.removeEventListener("abort", close));

  const signedIn = Promise.withResolvers<boolean | undefined>();
  const patience = setTimeout(() => signedIn.resolve(undefined), timeoutSeconds * 1000);
  socket.addEventListener("open", () => socket.send(`auth ${token}`));
  for (const end of ["error", "close"]) socket.addEventListener(end, () => signedIn.resolve(undefined));
  socket.addEventListener("message", ({ data }) => {
    if (String(data).startsWith("auth ")) signedIn.resolve(String(data).startsWith("auth ok"));
  });
  const accepted = await signedIn.promise;
  clearTimeout(patience);
  if (accepted) return { socket, userId };
  close();
  if (accepted === undefined) {
    throw new UserError(`"${target.name}" did not open ${what}. Check that no proxy blocks WebSockets.`);
  }
  throw new LoginRefused(
    `"${target.name}" rejected the login for ${what}. Put one with full access in ${target.source}.`,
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
