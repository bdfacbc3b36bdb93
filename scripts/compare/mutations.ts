// Changes sound recipes at random, and compares our verdict on each with what upstream's resolver does.
// Usage: tsx scripts/compare/mutations.ts RUNTIME_FOLDER [COUNT] [SEED]
// RUNTIME_FOLDER is @introspection-ai/recipes 0.27.2, unpacked where it can import "yaml".

import { rmSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe } from "recipe-check";
import type { Diagnostic } from "../../bindings/shared/types.js";
import { type Case, loadCases } from "../../conformance-tests/cases.js";
import { temporaryFolder, writeFiles, writeSnapshot } from "../setup/files.js";
import { upstreamResolver } from "../setup/outside.js";
import { type Files, Mutator, OUTSIDE } from "./recipe-mutations.js";

/** The errors of ours that the resolver may accept, by kind. Each pattern is tested on "CODE MESSAGE". */
const STRICTER: Record<string, RegExp[]> = {
  "a judge rule": [/^judge\./],
  "a credential": [/^package\.credential_literal /],
  "a MUST of the format": [
    /^package\.symlink_escapes /,
    /^pi\.runtime_path_invalid /,
    /^pi\.mcp_manifest_invalid .* is an absolute path$/,
  ],
  "the root itself as a pattern, which upstream's checker refuses too": [/^package\.\w+_invalid "\.\/" /],
  "a later stage of launch": [
    /^(extension|skill)\./,
    /^(mcp\.manifest_invalid|pi\.mcp_manifest_missing|package\.(symlink_dangling|extensions_undeclared)) /,
    /^pi\.channels_(reply_unavailable|conflict|command_unsupported|invalid "pi\.channels\[\d+\]\.commands\[)/,
    /^agent\.mcp_activation_tool_unauthorized the package /,
    /^pi\.runtime_invalid "pi\.runtime\.python\.imports\[/,
  ],
  "a value of the wrong type, which the resolver drops without a word": [
    /^agent\.mcp_invalid "mcp\.servers\.\w+\.(include|exclude|defer|eager)/,
    /^agent\.\S+ .*, not a tagged value$/,
    /^agent\.(ai\.model|model\.name|model\.cache_retention)_invalid .*, not a blank string$/,
  ],
  "a field that the resolver does not read": [
    /^(config\.invalid|package\.peer_version_missing|resources\.\w+|mcp\.local_example_\w+) /,
  ],
};

/** What the resolver says of syntax that came after it, and of a package that hosts have since brought along. */
const NEWER = /\b(discovery|phases|fallbacks|behind|codemode|evals)\b|requires dependency '\S+-channel-slack'/;

/** Pi ends front matter at a second line of dashes and drops the skill, while the resolver reads on to a third. */
const EMPTY_FRONT_MATTER = /SKILL\.md:1 = "---\\n---\\n"/;

const [runtime, count = "5000", seed = "1"] = process.argv.slice(2);
if (runtime === undefined) {
  console.error("usage: tsx scripts/compare/mutations.ts RUNTIME_FOLDER [COUNT] [SEED]");
  process.exit(2);
}

const resolveRecipe = await upstreamResolver(runtime);
const scratch = temporaryFolder();
const recipeDir = join(scratch, "recipe");
const counts = new Map<string, number>();
let unexplained = 0;

function write(files: Files): void {
  rmSync(recipeDir, { recursive: true, force: true });
  const isFolder = (path: string) => path.endsWith("/");
  writeSnapshot(recipeDir, {
    files: [...files].flatMap(([path, file]) => (isFolder(path) ? [] : { ...file, path })),
    directories: [...files.keys()].filter(isFolder),
  });
}

/** Why the resolver refuses the recipe, if it does. */
function refusal(): string | undefined {
  try {
    resolveRecipe({ recipeDir });
    return undefined;
  } catch (error) {
    return String(error).replaceAll(recipeDir, ".").replaceAll("\n", " ");
  }
}

function errors(): Diagnostic[] {
  return checkRecipe(recipeDir, { edition: "latest" }).diagnostics.filter(({ severity }) => severity === "error");
}

function filesOf({ snapshot }: Case): Files {
  return new Map(snapshot.files.map(({ path, ...file }) => [path, file]));
}

function isSound(each: Case): boolean {
  if (each.expect.length > 0 || each.options.edition !== "latest" || each.options.kind) return false;
  write(filesOf(each));
  return refusal() === undefined && errors().length === 0;
}

function tally(outcome: string): void {
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
}

function differ(what: string, origin: string): void {
  unexplained++;
  console.log(`${what}\n    ${origin}`);
}

function compare(origin: string): void {
  const ours = errors();
  const theirs = refusal();
  if (ours.length === 0) {
    if (theirs === undefined) tally("both accept");
    else if (NEWER.test(theirs)) tally("only we accept: syntax newer than the resolver");
    else differ(`we miss: ${theirs}`, origin);
  } else if (theirs !== undefined) tally("both refuse");
  else if (EMPTY_FRONT_MATTER.test(origin) && ours.every(({ code }) => code === "agent.skill_missing")) {
    tally("only we refuse: a later stage of launch");
  } else {
    const said = ours.map(({ code, message }) => `${code} ${message}`);
    const kinds = said.map((text) => Object.keys(STRICTER).find((kind) => STRICTER[kind]?.some((is) => is.test(text))));
    if (kinds.includes(undefined)) differ(`only we refuse: ${said[kinds.indexOf(undefined)]}`, origin);
    else tally(`only we refuse: ${kinds[0]}`);
  }
}

// The resolver's YAML parser warns of each unknown tag.
process.removeAllListeners("warning");
try {
  writeFiles(scratch, { [`${OUTSIDE}/file`]: "name: outside\nai: {model: openai/gpt-5}\n" });
  const sound = loadCases().filter(isSound);
  const whole = sound.filter(({ title }) => title.startsWith("format/whole.yaml"));
  const mutator = new Mutator(Number(seed));
  for (let round = 0; round < Number(count); round++) {
    const start = mutator.pick(mutator.below(4) === 0 ? sound : whole);
    const files = filesOf(start);
    const changes = Array.from({ length: mutator.pick([1, 1, 2]) }, () => mutator.mutate(files));
    write(files);
    compare(`${changes.join("; ")} <- ${start.title}`);
  }
  console.log(`${count} mutations of ${sound.length} sound recipes, seed ${seed}`);
} finally {
  rmSync(scratch, { recursive: true });
}
for (const [outcome, times] of [...counts].sort()) console.log(`${outcome}: ${times}`);
console.log(`unexplained: ${unexplained}`);
process.exit(unexplained === 0 ? 0 : 1);
