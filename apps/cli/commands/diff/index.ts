import { join } from "node:path";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { Locator } from "../../../shared/locate.js";
import { renderMarkdown, renderPretty } from "../../comparing/formats.js";
import { treeBeingCommitted } from "../../comparing/git.js";
import { comparePair, findPairs, type Outcome, type Pair, unseenSubmodules } from "../../comparing/pairs.js";
import {
  folderVersion,
  isFolder,
  isWithin,
  revisionVersion,
  type Version,
  workingVersion,
} from "../../comparing/versions.js";
import { tell, totalsOf } from "../../comparing/wording.js";
import { CHECK_FLAGS, checkOptions } from "../../recipes/recipe.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT, type Flags, type Values } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";
import { basesOf, homeOf, targetsWithin } from "./targets.js";

const FORMATS = ["pretty", "markdown", "json"];
const FAILING = ["widening", "code", "change"];

const FLAGS = {
  recursive: { type: "boolean", short: "r", help: "compare every recipe in or below the folder" },
  path: {
    type: "string",
    multiple: true,
    value: "PATH",
    help: "compare this folder or glob of both; '!PATH' leaves one out; may be repeated",
  },
  format: { type: "string", value: "NAME", help: "pretty (default), markdown or json" },
  "fail-on": {
    type: "string",
    value: "WHAT",
    help: "widening, code or change: exit 1 on one; each includes those before it",
  },
  edition: CHECK_FLAGS.edition,
  kind: CHECK_FLAGS.kind,
  "no-recipe-config": CHECK_FLAGS["no-recipe-config"],
} as const satisfies Flags;

export const command = defineCommand({
  summary: "Show what a change does to each agent, and what it grants",
  usage: "diff OLD [NEW] [options]",
  details:
    "OLD and NEW are each a folder or a git revision. NEW is the working tree by default, or in a commit hook the staged files.\n" +
    'A line with "!" is a widening: a change that is not known to grant nothing, such as a gained tool.\n' +
    "Exit code: 0 compared, 1 what --fail-on names was found, 2 could not compare.",
  options: FLAGS,
  async run(values, positionals) {
    limitArguments(positionals, 2);
    const { format = "pretty", "fail-on": failOn } = values;
    if (positionals.length === 0)
      throw new UsageError("diff needs a folder or a git revision, as in: recipe-check diff main");
    if (!FORMATS.includes(format)) throw new UsageError(`--format must be pretty, markdown or json, not "${format}"`);
    if (failOn !== undefined && !FAILING.includes(failOn))
      throw new UsageError(`--fail-on must be widening, code or change, not "${failOn}"`);

    const isMany = values.recursive === true || values.path !== undefined;
    const folders = positionals.filter(isFolder);
    const options = checkOptions(values);
    const locator = new Locator(options);
    const given = values.path ?? [];
    // A revision is compared at the place of the other side.
    const here = !isMany ? locator.here() : folders.length > 0 ? "." : homeOf(given);
    const home = folders.at(-1) ?? here;
    const targets = targetsWithin(home, folders.length > 0 ? home : ".", given);
    const scope = { paths: isMany ? await basesOf(targets) : [], markers: locator.markers };
    const open = (name: string | undefined): Version => {
      if (name !== undefined && !folders.includes(name)) return revisionVersion(name, home, scope);
      const folder = name ?? here;
      if (folders.length === positionals.length) return folderVersion(folder);
      const staged = treeBeingCommitted(folder);
      return staged === undefined ? workingVersion(folder, scope) : revisionVersion(staged, folder, scope);
    };
    // A revision is opened before a folder, so that a mistyped one gets its own message and not a failure of git.
    const isNewFirst = folders.length === 1 && positionals.length === 2 && folders[0] === positionals[0];
    const opened: Version[] = [];
    try {
      for (const index of isNewFirst ? [1, 0] : [0, 1]) opened[index] = open(positionals[index]);
      const [before, after] = opened as [Version, Version];
      const search = { targets, recursive: values.recursive ?? false, options };
      const pairs = isMany ? await findPairs(before, after, search) : [onlyPair(before, after, locator)];
      const outcomes = pairs.map((pair) => comparePair(before, after, pair, options));
      const isSought = (path: string): boolean =>
        scope.paths.some((base) => isWithin(base, path) || isWithin(path, base)) &&
        !targets.some((target) => target.startsWith("!") && isWithin(target.slice(1), path));
      for (const folder of unseenSubmodules(before, after, pairs).filter(isSought)) {
        pairs.push({ folder, isInOld: true, isInNew: true });
        outcomes.push({
          recipe_dir: join(after.shownAs, folder),
          error: "the submodule has changed, and is not checked out",
        });
      }
      return printChanges(before, after, pairs, outcomes, values, isMany);
    } finally {
      for (const version of opened) version?.close();
    }
  },
});

function printChanges(
  before: Version,
  after: Version,
  pairs: Pair[],
  outcomes: Outcome[],
  values: Values<typeof FLAGS>,
  isMany: boolean,
): number {
  const totals = totalsOf(outcomes);
  const told = () =>
    outcomes
      .map((outcome, index) => tell(outcome, before, after, pairs[index]?.folder ?? "."))
      .filter(({ remark, sections }) => remark !== undefined || sections.length > 0);
  if (values.format === "json") stdout.json(isMany ? outcomes : outcomes[0], 2);
  else if (values.format === "markdown") stdout.line(renderMarkdown(told(), totals, isMany));
  else stdout.line(renderPretty(told(), totals, isMany, stdout.colours));
  if (totals.failed > 0) return EXIT.failed;
  const found = { widening: totals.widenings, code: totals.widenings + totals.code, change: totals.changes }[
    values["fail-on"] ?? ""
  ];
  return found ? EXIT.invalid : EXIT.ok;
}

function onlyPair(before: Version, after: Version, locator: Locator): Pair {
  const has = (version: Version): boolean => version.revision === undefined || locator.hasManifest(version.root);
  const [isInOld, isInNew] = [has(before), has(after)];
  if (!isInOld && !isInNew)
    throw new UsageError("neither version holds a recipe; name one with --path, or add --recursive");
  const isRecipe = (version: Version): boolean =>
    locator.hasManifest(version.root) && locator.isRecipe(version.open("."));
  if (isInNew && !isRecipe(after) && !isRecipe(before))
    throw new UsageError(`"${after.shownAs}" is not a recipe; name one with --path, or add --recursive`);
  return { folder: ".", isInOld, isInNew };
}
