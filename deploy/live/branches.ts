import { z } from "zod";
import { digest } from "../cli/paths.ts";
import type { Connection } from "./connection.ts";

export const modulesShape = z.record(z.string(), z.union([z.string(), z.object({ binary: z.string() }), z.null()]));

/** Code as the web API carries it: source text, or base64 for wasm. */
export type Code = z.infer<typeof modulesShape>;

const branchesShape = z.object({ list: z.array(z.object({ branch: z.string(), activeWorld: z.boolean().nullish() })) });

export interface Branch {
  name: string;
  /** Whether the world runs this branch. */
  live: boolean;
}

export async function listBranches(connection: Connection): Promise<Branch[]> {
  const { list } = await connection.read(branchesShape, (api) => api.user.branches());
  return list.map(({ branch, activeWorld }) => ({ name: branch, live: activeWorld === true }));
}

export async function readCode(connection: Connection, branch: string): Promise<Code> {
  const { modules } = await connection.read(z.object({ modules: modulesShape }), (api) => api.user.code.get(branch));
  return modules;
}

export function writeCode(connection: Connection, branch: string, code: Code): Promise<void> {
  const change = { action: "upload", branch, digest: digest(JSON.stringify(code)) };
  return connection.write(change, (api) => api.user.code.set(branch, code, undefined));
}

/** Makes an empty branch. The server would empty one that exists, so check the list first. */
export function createBranch(connection: Connection, branch: string): Promise<void> {
  return connection.write({ action: "create-branch", branch }, (api) => api.user.cloneBranch("", branch, { main: "" }));
}

export function deleteBranch(connection: Connection, branch: string): Promise<void> {
  return connection.write({ action: "delete-branch", branch }, (api) => api.user.deleteBranch(branch));
}

export function activateBranch(connection: Connection, branch: string): Promise<void> {
  return connection.write({ action: "activate", branch }, (api) => api.user.setActiveBranch(branch, "activeWorld"));
}
