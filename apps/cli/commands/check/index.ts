import { UsageError } from "../../../../bindings/shared/errors.js";
import { type Found, findRecipes, NoSuchTarget, type Search } from "../../../shared/find.js";
import { nearest } from "../../../shared/nearest.js";
import { checkOptions, chooseRecipe, RECIPE_FLAGS } from "../../recipes/recipe.js";
import { isSubcommand, SUBCOMMAND_NAMES } from "../../subcommand-names.js";
import { defineCommand, type Flags, type Values } from "../../terminal/command.js";
import { type Plan, runPlan } from "./checking.js";
import { FORMATS, type Format } from "./formats/index.js";

const FORMAT_NAMES = "pretty (default), short, json, jsonl, sarif or github";

const FLAGS = {
  recursive: { type: "boolean", short: "r", help: "check every recipe in or below each folder" },
  "allow-empty": { type: "boolean", help: "pass when the paths hold no recipe" },
  ...RECIPE_FLAGS,
  format: { type: "string", value: "NAME", help: FORMAT_NAMES },
  json: { type: "boolean", help: "the same as --format json" },
  "deny-warnings": { type: "boolean", help: "exit 1 on a warning too" },
  fix: { type: "boolean", help: "apply the fixes that have one possible meaning" },
  diff: { type: "boolean", help: "show the fixes as a patch, and change nothing" },
  "unsafe-fixes": { type: "boolean", help: "with --fix or --diff: include the fixes that are guesses" },
  watch: { type: "boolean", short: "w", help: "check again after each change" },
  "save-report": { type: "string", value: "FILE", help: "record the Report and each file's hash, for verify" },
} as const satisfies Flags;

type Name = keyof typeof FLAGS;

const CONFLICTS: [Name, Name[]][] = [
  ["snapshot", ["recursive", "watch", "save-report"]],
  ["watch", ["fix", "diff", "save-report"]],
  ["diff", ["json", "format", "save-report"]],
];

export const command = defineCommand({
  summary: "Check that a Pi Recipe loads and does what was written",
  usage: "[PATH...] [options]",
  details:
    "A PATH is a recipe's folder (default: this one), a file in a recipe, or a quoted glob.\n" +
    "A folder with a .pi and no recipe is checked as a Pi project.\n" +
    "'!PATH' leaves folders out. Write ./init for a folder that is named like a command.\n" +
    "Exit code: 0 valid, 1 invalid, 2 could not check.",
  options: FLAGS,
  async run(values, positionals) {
    const plan = makePlan(values);
    const { options, denyWarnings } = plan;
    if (values.snapshot !== undefined) {
      if (plan.format !== "jsonl" || positionals.length > 0) return runPlan(plan, [chooseRecipe(values, positionals)]);
      return (await import("./stream.js")).answerStream(values.snapshot, options, denyWarnings);
    }
    const { recursive = false, "allow-empty": allowEmpty = false } = values;
    const search: Search = {
      targets: positionals,
      recursive,
      allowEmpty,
      options,
      findsProjects: true,
      findsWholes: true,
    };
    const check = ({ recipes, notes }: Found) => runPlan(plan, recipes, notes);
    try {
      return await (values.watch
        ? (await import("./watch.js")).watchRecipes(search, check)
        : findRecipes(search).then(check));
    } catch (error) {
      throw (error instanceof NoSuchTarget && asMistypedCommand(error.target)) || error;
    }
  },
});

function asMistypedCommand(target: string): UsageError | undefined {
  if (isSubcommand(target)) return new UsageError(`a command comes first: recipe-check ${target} [options]`);
  const command = nearest(target, [...SUBCOMMAND_NAMES]);
  const flag = ["fix", "watch", "help", "version"].includes(target) ? `--${target}` : undefined;
  const meant = target === "check" ? "recipe-check [DIR]" : (flag ?? (command && `recipe-check ${command}`));
  return meant ? new UsageError(`there is no folder or command "${target}"; did you mean "${meant}"?`) : undefined;
}

function makePlan(values: Values<typeof FLAGS>): Plan {
  for (const [name, others] of CONFLICTS) {
    const other = values[name] && others.find((candidate) => values[candidate]);
    if (other) throw new UsageError(`--${name} cannot be used with --${other}`);
  }
  const { fix, diff, json, "unsafe-fixes": unsafe = false, format = json ? "json" : "pretty" } = values;
  if (!Object.hasOwn(FORMATS, format)) throw new UsageError(`--format must be ${FORMAT_NAMES}, not "${format}"`);
  if (json && format !== "json") throw new UsageError(`--json cannot be used with --format ${format}`);
  if (unsafe && !fix && !diff) throw new UsageError("--unsafe-fixes needs --fix or --diff");
  if (fix && !diff && values.snapshot) throw new UsageError("a snapshot cannot be changed; --diff shows the fixes");
  return {
    options: checkOptions(values),
    format: format as Format,
    denyWarnings: values["deny-warnings"] ?? false,
    fixes: fix || diff ? { write: !diff, unsafe } : undefined,
    recordFile: values["save-report"],
  };
}
