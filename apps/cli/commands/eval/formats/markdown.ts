import type { EvalReport } from "../../../../../runtime/evals/types.js";
import { codeBlock, codeSpan, escaped } from "../../../../shared/markdown.js";
import { visible } from "../../../../shared/text.js";
import { differencesOf, figuresOf, findingsOf, headlineOf, remarksOf, whyNotRun } from "../wording.js";

/** Three such lists fit into a comment on a pull request, which holds 65,536 characters. */
const LIST_LENGTH = 19_000;
const MOST_PATCH_LINES = 40;

const code = (text: string): string => codeSpan(visible(text));
const prose = (text: string): string => escaped(visible(text));

function section(title: string, items: string[]): string[] {
  let room = LIST_LENGTH;
  const kept = items.filter(({ length }) => {
    room -= length + 1;
    return room >= 0;
  });
  const rest = items.length > kept.length ? [`- … and ${items.length - kept.length} more, in \`report.json\``] : [];
  return items.length > 0 ? [`#### ${title}`, [...kept, ...rest].join("\n")] : [];
}

/** All text of a recipe or a model stands in code or is escaped, so neither Markdown, HTML nor a mention acts. */
export function renderMarkdown(report: EvalReport): string {
  const findings = findingsOf(report).map(({ id, name, label, score, reasons }) =>
    [`- **${label}** ${code(id)} ${score}: ${code(name)}`, ...reasons.map((each) => `  - ${code(each)}`)].join("\n"),
  );
  const differences = differencesOf(report).map(({ text, widens, patch }) => {
    const block = patch.length > 0 ? codeBlock("diff", patch.slice(0, MOST_PATCH_LINES).join("\n")).split("\n") : [];
    return [`- ${widens ? "**Widens:** " : ""}${code(text)}`, ...block.map((line) => `  ${line}`)].join("\n");
  });
  return [
    `### Evals of ${code(report.recipe)}`,
    `**${headlineOf(report, prose)}**`,
    ...remarksOf(report).map(prose),
    figuresOf(report)
      .map(([label, value]) => `- ${label}: ${value}`)
      .join("\n"),
    ...section("Cases", findings),
    ...section("What changed in the recipe", differences),
    ...section(
      "Not run",
      report.not_run.map((each) => `- ${code(each.path)}: ${whyNotRun(each)}`),
    ),
  ].join("\n\n");
}
