// Brings a file up to date value by value, so that its comments, order and spelling stay.
import { type Document, isMap, isPair, isScalar, isSeq, stringify, type YAMLMap } from "yaml";
import { type Choice, type Choices, differences, toDocument, withPreset } from "./choices.ts";
import { parseSettings, type SettingsFile, type Written } from "./read.ts";
import { SCHEMA_NAME } from "./schema.ts";

const HEADER = `# yaml-language-server: $schema=${SCHEMA_NAME}\n`;
const STYLE = { lineWidth: 0, flowCollectionPadding: false };

export function freshText(choices: Choices): string {
  return HEADER + stringify(toDocument(withPreset(choices)), STYLE);
}

/** Undefined if the file shares values through YAML aliases, and so cannot be changed in one place alone. */
export function rewritten(file: SettingsFile, wanted: Choices): string | undefined {
  const { document, choices, path } = file;
  const hasPreset = choices.has("preset");
  if (!isMap(document.contents)) document.contents = document.createNode({});
  for (const { from, to } of differences(withPreset(choices), withPreset(wanted))) {
    const written = from?.path[0] === "preset" && !hasPreset ? undefined : (from as Written | undefined);
    if (written && to && isPair(written.entry) && isScalar(written.entry.value)) {
      Object.assign(written.entry.value, {
        value: to.value,
        source: undefined,
        format: undefined,
        type: undefined,
        minFractionDigits: 0,
      });
      continue;
    }
    if (written) remove(written);
    if (to) add(document, to);
  }
  try {
    const text = document.toString(STYLE);
    return differences(withPreset(parseSettings(path, text).choices), withPreset(wanted)).length === 0
      ? text
      : undefined;
  } catch {
    return undefined;
  }
}

function remove({ holder, entry }: Written): void {
  holder.items = (holder.items as unknown[]).filter((item) => item !== entry) as never[];
}

function add(document: Document, { path, value, isItem }: Choice): void {
  const key = path.at(-1) as string;
  const holder = path
    .slice(0, -1)
    .reduce((map, name) => section(document, map, name, {}), document.contents as YAMLMap);
  if (isItem) return section(document, holder, key, []).add(document.createNode(value) as never);
  const [group, name] = key.split(".");
  const nested = path.includes("settings") ? pairIn(holder, group)?.value : undefined;
  if (isMap(nested)) nested.add(document.createPair(name, value));
  else holder.add(document.createPair(key, value));
}

function pairIn(map: YAMLMap, name: string): YAMLMap["items"][number] | undefined {
  return map.items.find(({ key }) => String(key).toLowerCase() === name.toLowerCase());
}

/** The mapping or list under a key, which is made if it is missing or empty. */
function section(document: Document, map: YAMLMap, name: string, empty: object): YAMLMap {
  let pair = pairIn(map, name);
  if (!pair) map.items.push((pair = document.createPair(name, empty)));
  if (!isMap(pair.value) && !isSeq(pair.value)) {
    const { comment, commentBefore } = isScalar(pair.value) ? pair.value : { comment: null, commentBefore: null };
    pair.value = Object.assign(document.createNode(empty), { commentBefore: comment ?? commentBefore });
  }
  return pair.value as YAMLMap;
}
