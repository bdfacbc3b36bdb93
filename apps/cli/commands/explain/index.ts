import { readFileSync } from "node:fs";
import { core } from "../../../../bindings/node/core.js";
import type { Catalogue, RuleEntry } from "../../../../bindings/shared/catalogue.js";
import { NO_FILES } from "../../../../bindings/shared/core.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { describeSeverity, type Example, fieldFaults } from "../../../../bindings/shared/rule-manual.js";
import type { Report } from "../../../../bindings/shared/types.js";
import { nearest } from "../../../shared/nearest.js";
import { table } from "../../../shared/text.js";
import { printReport } from "../../formats/pretty.js";
import { openSnapshot } from "../../recipes/recipe.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";

/** Most codes fit; the few longer ones push only their own line. */
const CODE_WIDTH = 40;

export const command = defineCommand({
  summary: "Say what a diagnostic's code means; list a family of codes, or all",
  usage: "explain [CODE | FAMILY]",
  options: {},
  run(_values, positionals) {
    limitArguments(positionals, 1);
    // A code is often pasted as it was printed: warning[agent.tool_unknown]:
    const code = positionals[0]?.replace(/^\s*(?:error|warning)?\[([^\]]*)\].*/s, "$1");
    const catalogue = core().on(NO_FILES)<Catalogue>({ operation: "catalogue" });
    const codes = catalogue.rules.map((rule) => rule.code).sort();
    const rule = catalogue.rules.find((each) => each.code === code);
    const prefix = code === undefined ? "" : `${code.replace(/\.\*?$/, "")}.`;
    const family = catalogue.rules.filter((each) => each.code.startsWith(prefix));
    if (code === undefined || (!rule && family.length > 0)) {
      const lines = family.map((each) => `${each.code.padEnd(CODE_WIDTH)} ${each.summary}`);
      stdout.line(lines.sort().join("\n"));
      return EXIT.ok;
    }
    if (!rule) {
      const families = new Set(codes.map((each) => each.replace(/\..*/, "")));
      const meant = nearest(code, [...codes, ...families]) ?? codes.find((each) => each.endsWith(`.${code}`));
      const hint = meant ? `did you mean "${meant}"?` : '"recipe-check explain" lists them';
      throw new UsageError(`there is no code "${code}"; ${hint}`);
    }
    printRule(rule, catalogue);
    printExample(code);
    return EXIT.ok;
  },
});

function heading(text: string): void {
  stdout.line(`\n${stdout.colours.bold(text)}`);
}

function printRule(rule: RuleEntry, catalogue: Catalogue): void {
  stdout.line(stdout.colours.bold(rule.code));
  heading("What is wrong");
  stdout.line(`  ${rule.summary}`);
  for (const fault of fieldFaults(catalogue, rule.code)) stdout.line(`  - ${fault}`);
  heading("Why it matters");
  stdout.line(`  ${rule.basis}`);
  heading("Severity");
  stdout.line(
    table((["latest", "0.27", "0.13"] as const).map((edition) => [edition, describeSeverity(rule, edition)])),
  );
  if (rule.softenedWhen) stdout.line(`  It is only a warning when ${rule.softenedWhen}.`);
}

function printExample(code: string): void {
  const examples: Record<string, Example> = JSON.parse(
    readFileSync(new URL("./examples.json", import.meta.url), "utf8"),
  );
  const example = examples[code];
  if (!example) return;
  heading(`Example: ${example.name}\n`);
  const recipe = openSnapshot(Buffer.from(JSON.stringify(example.snapshot)), example.options);
  printReport(recipe, recipe.run<Report>({ operation: "check" }));
}
