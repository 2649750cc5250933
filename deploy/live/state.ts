import { homedir } from "node:os";
import { join } from "node:path";

/** A path in the folder for what must outlive a cleared cache: the audit log and the local server's world. */
export function statePath(name: string): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "quartermaster", name);
}
