import { extname } from "node:path";
import { checkRecipeFiles } from "recipe-check";
import { codeBlock } from "../../apps/shared/markdown.js";
import type { Catalogue, RuleEntry } from "../../bindings/shared/catalogue.js";
import { describeSeverity, fieldFaults } from "../../bindings/shared/rule-manual.js";
import type { RecipeFile } from "../../bindings/shared/types.js";
import type { Case } from "../../conformance-tests/cases.js";
import { asExample, plainestCases } from "./examples.js";
import { markdownTable, page, prose } from "./markdown.js";

const PAGES: [file: string, title: string, prefixes: string[]][] = [
  ["package", "The package", ["package", "pi", "dependency", "config", "edition", "resources"]],
  ["agents", "Agents", ["agent", "ai"]],
  ["mcp", "MCP bindings and manifests", ["mcp"]],
  ["judges", "Judges", ["judge"]],
  ["skills", "Skills and prompts", ["skill", "prompts"]],
  ["extensions", "Extensions", ["extension"]],
  ["neighbours", "Plain Pi packages and brl-subagent", ["pi_package", "brl"]],
  ["projects", "Pi projects and Markdown subagents", ["pi_project", "subagent"]],
  ["policy", "Policies", ["policy"]],
  ["templates", "Templates", ["template"]],
  ["farmslot", "farmslot", ["farmslot"]],
  ["files", "Files and limits", ["file", "json", "yaml", "snapshot", "limit"]],
];
const MAX_SHOWN_LENGTH = 600;
const MAX_LISTED_FAULTS = 4;

/** The pages of docs/rules, by file name. */
export function rulePages(catalogue: Catalogue): Map<string, string> {
  const cases = plainestCases();
  const rules = [...catalogue.rules].sort((a, b) => (a.code < b.code ? -1 : 1));
  const pages = new Map<string, string>();
  const index: string[][] = [];
  let left = rules.filter((rule) => !rule.fromTable);
  for (const [file, title, prefixes] of PAGES) {
    const own = left.filter(({ code }) => prefixes.includes(code.slice(0, code.indexOf("."))));
    left = left.filter((rule) => !own.includes(rule));
    pages.set(`${file}.md`, page(`# ${title}`, ...own.flatMap((rule) => section(rule, cases.get(rule.code)))));
    index.push([`[${title}](${file}.md)`, prefixes.map((prefix) => `\`${prefix}.*\``).join(", ")]);
  }
  if (left.length > 0) throw new Error(`no page of the reference takes ${left.map(({ code }) => code).join(", ")}`);
  pages.set("fields.md", fieldCodes(rules, catalogue, cases));
  index.push(["[Wrong fields](fields.md)", "a wrong type or value, a missing or unknown key, a repeated item"]);
  return pages.set("README.md", overview(rules.length, index));
}

function overview(count: number, index: string[][]): string {
  return page(
    "# Rules",
    `There are ${count} codes. \`recipe-check explain CODE\` shows any of them in a terminal.`,
    "An **error** means that the format forbids it, that the host refuses to load it, or that the host drops something " +
      "which an agent selected. A **warning** means that it loads, but not as written, or that it will probably fail " +
      "and a static check cannot be sure. Each example is a conformance case, added to a small valid recipe.",
    markdownTable(["Page", "Codes"], index),
  );
}

function severityLine(rule: RuleEntry): string {
  const byLevel = new Map<string, string[]>();
  for (const edition of ["latest", "0.27", "0.13"] as const) {
    const level = describeSeverity(rule, edition);
    byLevel.set(level, [...(byLevel.get(level) ?? []), edition]);
  }
  const levels = [...byLevel]
    .map(([level, editions]) => (byLevel.size === 1 ? `${level}.` : `${editions.join(" and ")}: ${level}.`))
    .join(" ");
  return `**Severity:** ${levels}${rule.softenedWhen ? ` Only a warning when ${prose(rule.softenedWhen)}.` : ""}`;
}

function caseLink(each: Case, text: string): string {
  return `[${prose(text)}](../../${asExample(each).file})`;
}

function section(rule: RuleEntry, each: Case | undefined): string[] {
  if (!each) throw new Error(`${rule.code} has no conformance case`);
  const written = Object.keys({ ...each.files, ...each.append });
  const shown = each.snapshot.files.filter(({ path }) => written.includes(path));
  const found = checkRecipeFiles(each.snapshot, each.options).diagnostics.find(({ code }) => code === rule.code);
  const isSmall = shown.length <= 4 && shown.every(({ content }) => (content?.length ?? 0) <= MAX_SHOWN_LENGTH);
  const options = Object.entries(each.options).map(
    ([name, value]) => `${name} ${typeof value === "object" ? `\`${JSON.stringify(value)}\`` : value}`,
  );
  const place = found?.span ? `${found.path}:${found.span.line}:${found.span.column}` : found?.path;
  return [
    `## ${rule.code}`,
    `${prose(rule.summary)} ${prose(rule.basis)}`,
    severityLine(rule),
    `**Example:** ${caseLink(each, each.name)}${options.length > 0 ? ` (${options.join(", ")})` : ""}.`,
    ...(isSmall ? shown.map(showFile) : []),
    codeBlock("text", `${place}: ${found?.severity}: ${found?.message}${found?.help ? `\nhelp: ${found.help}` : ""}`),
  ];
}

function showFile({ path, content, symlink, unreadable }: RecipeFile): string {
  if (symlink != null) return `\`${path}\` is a link to \`${symlink}\`.`;
  if (content == null) return `\`${path}\` is ${unreadable ? `unreadable (${unreadable})` : "not supplied"}.`;
  const text = content.replaceAll("\ufeff", "<BOM>").replaceAll("\r", "<CR>");
  return content.trim() === ""
    ? `\`${path}\` is empty.`
    : `\`${path}\`\n\n${codeBlock(extname(path).slice(1), text.trimEnd())}`;
}

function fieldCodes(rules: RuleEntry[], catalogue: Catalogue, cases: Map<string, Case>): string {
  const rows = rules
    .filter((rule) => rule.fromTable)
    .map((rule) => {
      const each = cases.get(rule.code);
      if (!each) throw new Error(`${rule.code} has no conformance case`);
      const faults = fieldFaults(catalogue, rule.code);
      const more = faults.length > MAX_LISTED_FAULTS ? "; and so on for the fields below these" : "";
      const editions = (["0.13", "0.27", "latest"] as const).filter(
        (edition) => rule.severity[edition].local !== "off",
      );
      const wrong = prose(faults.slice(0, MAX_LISTED_FAULTS).join("; ")) + more;
      return [`\`${rule.code}\``, wrong, editions.length === 3 ? "all" : editions.join(", "), caseLink(each, "case")];
    });
  return page(
    "# Wrong fields",
    "These codes come from the tables of [fields](../fields.md). Each is an error under every profile, because hosts " +
      "refuse a recipe with such a field, or drop the field.",
    markdownTable(["Code", "What is wrong", "Editions", "Example"], rows),
  );
}
