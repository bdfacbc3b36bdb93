import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings, Review } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { CATALOGUE, rule } from "../../diagnostics/rule";
import { Agent } from "../../model/agents/agent";
import { DataFile } from "../../model/files/data-file";
import { Syntax } from "../../model/files/file-kinds";
import { Recipe } from "../../model/recipe";
import { addTextIgnores, addYamlIgnores, IgnoreComment } from "../../syntax/ignore-comments";
import { didYouMean } from "../near-miss";

const UNUSED = rule(
  "config.ignore_unused",
  WARNING,
  'A "recipe-check-ignore" comment silences nothing.',
  "It misleads readers, and would hide a later warning on its line.",
);

/** In the files that the recipe is made of. JSON has no comments. */
export function ignoreCommentsOf(recipe: Recipe): IgnoreComment[] {
  const found: IgnoreComment[] = [];
  const files = recipe.dataFiles();
  for (let i = 0; i < files.length; i++) {
    const document = files[i].document;
    const source = files[i].entry.source;
    if (document) addYamlIgnores(found, document);
    if (source && files[i].kind.syntax === Syntax.Markdown) addTextIgnores(found, source, files[i].end, "<!--");
  }
  if (recipe.systemPrompt) addTextIgnores(found, recipe.systemPrompt!, 0, "<!--");
  const modules = recipe.extensions.modules.all;
  for (let i = 0; i < modules.length; i++) {
    const source = modules[i].entry.needed ? modules[i].entry.source : null;
    if (source) addTextIgnores(found, source, 0, "//");
  }
  return found;
}

export class CommentReview extends Review {
  constructor(
    private readonly recipe: Recipe,
    private readonly comments: IgnoreComment[],
  ) {
    super();
  }

  report(findings: Findings): void {
    if (this.comments.length === 0) return;
    const isSure = ranAllRules(this.recipe);
    const codes = CATALOGUE.keys();
    for (let i = 0; i < this.comments.length && !findings.isFull; i++) {
      const comment = this.comments[i];
      const code = quote(comment.code);
      // A dependency's comments are not this author's to fix.
      if (comment.span.source.path.startsWith("node_modules/")) continue;
      if (comment.code === "")
        findings
          .add(UNUSED, comment.span, "this comment names no code")
          .help('write one after it, such as "agent.tool_unknown"');
      else if (!CATALOGUE.has(comment.code))
        findings
          .add(UNUSED, comment.span, `there is no rule ${code}`)
          .help(didYouMean(nearest(comment.code, codes), "remove it"));
      else if (comment.isOverruled)
        findings
          .add(
            UNUSED,
            comment.span,
            `${code} cannot be silenced here, since it is an error or the policy sets its level`,
          )
          .help("fix the error, and remove the comment");
      else if (!comment.isMatched && isSure)
        findings
          .add(UNUSED, comment.span, `there is no ${code} on line ${comment.line} to silence`)
          .help("remove the comment, or move it to the warning's line or just above");
    }
  }
}

/** Rules stay silent where a file did not parse or a base is missing, and a comment may be for one of those. */
function ranAllRules(recipe: Recipe): bool {
  return (
    recipe.agents.isComplete &&
    recipe.agents.all.every((agent: Agent): bool => agent.isResolved) &&
    recipe.dataFiles().every((file: DataFile): bool => !file.document || !file.document!.fault)
  );
}
