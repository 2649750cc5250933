import { UserError } from "../cli/errors.ts";

/** The result of a request, or the failure that the player would be told of. A bug still throws. */
export async function attempt<T>(request: Promise<T>): Promise<T | UserError> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
