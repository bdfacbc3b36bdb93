import { existsSync } from "node:fs";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { Locator } from "../../../shared/locate.js";
import { CHECK_FLAGS, checkOptions } from "../../recipes/recipe.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT, type Flags, type Values } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";
import { renderMarkdown, renderPretty } from "./formats.js";
import { comparePair, findPairs, type Pair } from "./pairs.js";
import { folderVersion, isFolder, revisionVersion, type Version } from "./versions.js";
import { tell, totalsOf } from "./wording.js";

const FORMATS = ["pretty", "markdown", "json"];
const FAILING = ["widening", "change"];

const FLAGS = {
  recursive: { type: "boolean", short: "r", help: "compare every recipe in or below the folder" },
  path: {
    type: "string",
    multiple: true,
    value: "PATH",
    help: "compare this folder or glob of both; '!PATH' leaves one out; may be repeated",
  },
  format: { type: "string", value: "NAME", help: "pretty (default), markdown or json" },
  "fail-on": { type: "string", value: "WHAT", help: "exit 1 on a widening, or on any change" },
  edition: CHECK_FLAGS.edition,
  "no-recipe-config": CHECK_FLAGS["no-recipe-config"],
} as const satisfies Flags;

export const command = defineCommand({
  summary: "Show what a change does to each agent, and what it grants",
  usage: "diff OLD [NEW] [options]",
  details:
    "OLD and NEW are each a folder or a git revision. NEW is the working tree by default.\n" +
    'A line with "!" is a widening: a gained tool, MCP server or tool, provider or extension, or a lost judge.\n' +
    "Exit code: 0 compared, 1 what --fail-on names was found, 2 could not compare.",
  options: FLAGS,
  async run(values, positionals) {
    limitArguments(positionals, 2);
    const { format = "pretty", "fail-on": failOn } = values;
    if (positionals.length === 0)
      throw new UsageError("diff needs a folder or a git revision, as in: recipe-check diff main");
    if (!FORMATS.includes(format)) throw new UsageError(`--format must be pretty, markdown or json, not "${format}"`);
    if (failOn !== undefined && !FAILING.includes(failOn))
      throw new UsageError(`--fail-on must be widening or change, not "${failOn}"`);

    const isMany = values.recursive === true || values.path !== undefined;
    const folders = positionals.filter(isFolder);
    const here = isMany ? "." : new Locator({}).here();
    // A revision is compared at the place of the other side.
    const open = (name: string): Version =>
      folders.includes(name) ? folderVersion(name) : revisionVersion(name, folders[0] ?? here);
    const before = open(positionals[0] as string);
    let after: Version | undefined;
    try {
      after = positionals[1] === undefined ? folderVersion(here) : open(positionals[1]);
      return await printChanges(before, after, values, isMany);
    } finally {
      before.close();
      after?.close();
    }
  },
});

async function printChanges(
  before: Version,
  after: Version,
  values: Values<typeof FLAGS>,
  isMany: boolean,
): Promise<number> {
  const options = checkOptions(values);
  const search = { targets: values.path ?? [], recursive: values.recursive ?? false, options };
  const pairs = isMany ? await findPairs(before, after, search) : [onlyPair(before, after)];
  const outcomes = pairs.map((pair) => comparePair(before, after, pair, options));
  const totals = totalsOf(outcomes);
  const told = () =>
    outcomes
      .map((outcome, index) => tell(outcome, before, after, pairs[index]?.folder ?? "."))
      .filter(({ remark, sections }) => remark !== undefined || sections.length > 0);
  if (values.format === "json") stdout.json(isMany ? outcomes : outcomes[0], 2);
  else if (values.format === "markdown") stdout.line(renderMarkdown(told(), totals, isMany));
  else stdout.line(renderPretty(told(), totals, isMany, stdout.colours));
  if (totals.failed > 0) return EXIT.failed;
  const found = { widening: totals.widenings, change: totals.changes }[values["fail-on"] ?? ""];
  return found ? EXIT.invalid : EXIT.ok;
}

function onlyPair(before: Version, after: Version): Pair {
  const [isInOld, isInNew] = [existsSync(before.root), existsSync(after.root)];
  if (!isInOld && !isInNew) throw new UsageError("neither version holds a recipe");
  const locator = new Locator({});
  if (isInNew && !locator.isRecipe(after.root) && !(isInOld && locator.isRecipe(before.root)))
    throw new UsageError(`"${after.shownAs}" is not a recipe; name one with --path, or add --recursive`);
  return {
    folder: ".",
    isInOld: isInOld && (before.revision === undefined || locator.hasManifest(before.root)),
    isInNew,
  };
}
