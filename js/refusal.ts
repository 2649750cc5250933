/** Whether a reply of `debug` says that the call did nothing. `qm console` asks this too, of whichever build is live. */
export function isRefusal(reply: string): boolean {
  return /^(Refused:|Arguments (must|are) |The command failed|Quartermaster is starting)/.test(reply);
}
