/** A fault of the input or the machine. The command prints its one line, cause then remedy, and exits with 1. */
export class UserError extends Error {
  override name = "UserError";
}

/** A failure that a child process has already explained on the terminal, so only the exit code is left to pass on. */
export class ReportedError extends Error {
  override name = "ReportedError";
}
