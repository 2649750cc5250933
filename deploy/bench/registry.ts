import { globSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "../cli/errors.ts";
import type { Case } from "./case.ts";

const FOLDER = join(import.meta.dirname, "cases");

export type NamedCase = Case & { name: string };

export async function allCases(): Promise<NamedCase[]> {
  const files = globSync("*.ts", { cwd: FOLDER }).sort();
  return Promise.all(
    files.map(async (file) => ({ ...(await import(join(FOLDER, file))).default, name: basename(file, ".ts") })),
  );
}

/** The named cases. Without names, all of them, the long ones only if asked for. */
export async function chooseCases(names: string[], long: boolean): Promise<NamedCase[]> {
  const cases = await allCases();
  if (names.length === 0) return cases.filter((found) => long || !found.long);
  return [...new Set(names.map((name) => name.toLowerCase()))].map((name) => {
    const found = cases.find((candidate) => candidate.name === name);
    if (found) return found;
    throw new UserError(`There is no case "${name}". Choose from ${cases.map((known) => known.name).join(", ")}.`);
  });
}
