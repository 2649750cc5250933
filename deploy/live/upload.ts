import { isDeepStrictEqual } from "node:util";
import { UserError } from "../cli/errors.ts";
import {
  activateBranch,
  createBranch,
  deleteBranch,
  listBranches,
  readCode,
  writeCode,
  type Code,
} from "./branches.ts";
import type { Connection } from "./connection.ts";

const LONGEST_BRANCH_NAME = 30;

export interface UploadRequest {
  branch: string;
  /** Allows the upload when the world is running that branch. */
  replaceLive?: boolean | undefined;
  /** Makes the world run the branch, once the code has been read back. */
  activate?: boolean | undefined;
}

export interface Uploaded {
  created: boolean;
  /** The branch that the world ran before. */
  wasLive: string | undefined;
  isLive: boolean;
}

/** Reads whether the upload may go ahead, and throws if not. It changes nothing. */
export async function checkUpload(
  connection: Connection,
  { branch, replaceLive }: UploadRequest,
): Promise<{ exists: boolean; live: string | undefined }> {
  // The server reads an empty name, or one such as $activeWorld, as "the live branch".
  if (!/^[^$\s\p{Cc}][^\p{Cc}]*$/u.test(branch) || branch.length > LONGEST_BRANCH_NAME) {
    throw new UserError(
      `${JSON.stringify(branch)} cannot name a branch. Use 1 to ${LONGEST_BRANCH_NAME} characters that do not start with $ or a space.`,
    );
  }
  const branches = await listBranches(connection);
  const existing = branches.find(({ name }) => name === branch);
  if (existing?.live && !replaceLive) {
    throw new UserError(
      `Branch "${branch}" is the live code on "${connection.target.name}". Pass --replace-live to overwrite it, or name another with --branch.`,
    );
  }
  return {
    exists: existing !== undefined,
    live: (existing?.live ? existing : branches.find(({ live }) => live))?.name,
  };
}

/** Puts code on a branch and proves that it arrived. Live code changes only as the request allows. */
export async function upload(connection: Connection, code: Code, request: UploadRequest): Promise<Uploaded> {
  const { branch } = request;
  const { exists, live } = await checkUpload(connection, request);
  if (!exists) await createBranch(connection, branch);
  try {
    await writeCode(connection, branch, code);
  } catch (error) {
    // The refusal is what the player needs to hear; the audit log tells if the empty branch had to stay.
    if (!exists) await deleteBranch(connection, branch).catch(() => undefined);
    throw error;
  }
  const activate = request.activate === true && live !== branch;
  try {
    await verify(connection, branch, code);
    if (activate) await makeLive(connection, branch);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`The code was sent to branch "${branch}", but then: ${error.message}`);
  }
  return { created: !exists, wasLive: live, isLive: activate || live === branch };
}

async function verify(connection: Connection, branch: string, code: Code): Promise<void> {
  const stored = await readCode(connection, branch);
  const names = Object.keys({ ...code, ...stored });
  const differing = names.filter((name) => !isDeepStrictEqual(code[name], stored[name] ?? undefined));
  if (differing.length > 0) {
    throw new UserError(`${differing.length} of ${names.length} modules read back differently. Upload again.`);
  }
}

/** Makes the world run a branch, and checks that it does. */
export async function makeLive(connection: Connection, branch: string): Promise<void> {
  await activateBranch(connection, branch);
  const branches = await listBranches(connection);
  if (!branches.some(({ name, live }) => live && name === branch)) {
    throw new UserError("The server did not make it live. Activate it in the game.");
  }
}
