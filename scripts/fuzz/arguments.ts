// The operation of a trial, and its arguments.

import { stringify } from "yaml";
import type { Caret, NameUse } from "../../bindings/shared/editor.js";
import type { Options } from "../../bindings/shared/types.js";
import type { File, Mutator } from "./mutate.js";

const list = (spaced: string): string[] => spaced.split(" ");

// An operation that is listed twice gets twice as many trials.
const ON_RECIPES = list(
  "check check check check fix fix resolve inspect migrate judges inventory load locate suggestions " +
    "template-identity diff diff attachments stray-settings evals approve " +
    "complete hover definition references rename rename rename symbols actions actions",
);
const ON_TEMPLATES = list("check check fix template-manifest template-variables template-render template-render");
const ON_FARMS = [...ON_RECIPES, ...list("farmslot-load farmslot-values ".repeat(4).trim())];
export const OPERATIONS = [
  ...new Set([
    ...ON_FARMS,
    ...ON_TEMPLATES,
    ...list("schema starter catalogue credentials provider nearest bindings find-credentials"),
  ]),
];

/** The operations that answer only for a caret on a name. */
export const ON_NAMES = list("definition references rename");

const NEW_NAMES = list("other other other other two-words a_b agent base read servers true 12 recipe/other Été");

export function pickOperation({ kind }: Options, random: Mutator): string {
  const usual = kind === "template" ? ON_TEMPLATES : kind === "farmslot" ? ON_FARMS : ON_RECIPES;
  return random.pick(random.oneIn(100) ? OPERATIONS : usual);
}

/** On one of the uses, most often, or else anywhere in the file that was changed. */
export function pickCaret(changed: File, uses: NameUse[], random: Mutator): Caret {
  const use = random.oneIn(8) ? undefined : random.pick(uses);
  if (use?.span) return { path: use.path, line: use.span.line, column: use.span.column + random.below(2) };
  const lines = changed.body.toString().split("\n").length;
  return { path: changed.path, line: random.below(lines + 2), column: random.below(40) };
}

/** Each operation passes over the arguments of the others. */
export function pickArguments(operation: string, changed: File, uses: NameUse[], random: Mutator) {
  const content = changed.body.toString();
  const names = operation === "rename" ? [...NEW_NAMES, random.pick(uses)?.name] : ["agent", "judge", "policy"];
  const values = { slug: random.pick(["demo", "demo", changed.path, content]) };
  return {
    name: random.pick([...names, changed.path, undefined]),
    agentName: random.pick([undefined, "agent", "base"]),
    subagentDepth: random.pick([undefined, "host", 3, 1e12]),
    slug: "demo",
    provider: random.pick(["anthropic", "", changed.path]),
    ...(operation === "nearest" && { word: changed.path, choices: random.pick([content.split(/\s/), [1], content]) }),
    ...(operation.startsWith("farmslot-") && farmArguments(changed, random)),
    ...(operation === "approve" && { cases: [random.pick(["a", "refund"])], by: changed.path, at: "now", in: "here" }),
    manifest: operation.startsWith("template-") && random.oneIn(4) ? content : undefined,
    texts: operation === "find-credentials" ? [content, changed.path, 1] : undefined,
    sources: operation === "judges" ? [{ path: changed.path, content }] : undefined,
    ...(random.oneIn(4) ? { variables: { ...values, count: 1, flag: true } } : { supplied: values }),
    unsafe: !random.oneIn(4),
    ...Object.fromEntries(
      list("asks calibration everything keys mask missions").map((flag) => [flag, random.oneIn(2)]),
    ),
  };
}

/** A selection with the changed file in it, and any of that file's objects as values to judge. */
function farmArguments({ path, body }: File, random: Mutator): object {
  const objects: unknown[] = [{}, 1];
  try {
    JSON.parse(body.toString(), (_key, value) => {
      if (typeof value === "object") objects.push(value);
      return value;
    });
  } catch {}
  return {
    ...Object.fromEntries(list("node declaration params schema").map((key) => [key, random.pick(objects)])),
    project: random.oneIn(8) ? "" : undefined,
    platform: random.pick([undefined, "web"]),
    libraries: [{ name: "lib", path: random.pick(["", "", "own", path]) }],
    [random.oneIn(4) ? "manifests" : "recipes"]: [path],
  };
}

/** The old version for a diff. */
export function snapshotFrom(files: readonly File[]): object {
  const keys: Record<string, string> = { T: "content", L: "symlink", U: "unreadable", N: "unused" };
  return { files: files.map(({ path, kind, body }) => ({ path, [keys[kind] ?? "content"]: body.toString() })) };
}

/** The policy of some case: as it is, as text, or as text that is changed at random. */
export function pickPolicy(policies: readonly Options["policy"][], random: Mutator): Options["policy"] {
  const policy = random.pick(policies);
  if (random.oneIn(2)) return policy;
  const text = typeof policy === "string" ? policy : stringify(policy);
  return random.oneIn(3) ? text : random.bytes(Buffer.from(text), false).toString();
}
