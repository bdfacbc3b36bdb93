// What is wrong with one pattern of a manifest, whichever kind of resource it is for.

import { quote } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { Rule } from "../../diagnostics/rule";
import { PathFault, Pattern } from "../../model/resources/pattern";
import { resolvePath } from "../../snapshot/paths";
import { replaceScalar } from "../../syntax/editing";

export const STAY_INSIDE = "The format demands that resource paths are relative and stay inside the package.";

export function reportUnsafe(findings: Findings, rule: Rule, pattern: Pattern): void {
  const written = quote(pattern.node.text);
  const inside = pattern.fault !== PathFault.Absolute ? resolvePath("", pattern.text) : null;
  if (inside === null) {
    const message =
      pattern.fault === PathFault.Absolute ? `${written} is an absolute path` : `${written} leads out of the recipe`;
    findings
      .add(rule, pattern.node, message)
      .help("a recipe is installed alone, so copy the files into it and name them from its root");
    return;
  }
  const diagnostic = findings.add(
    rule,
    pattern.node,
    inside === "" ? `${written} is the whole recipe` : `${written} has a "." or ".." segment, which hosts refuse`,
  );
  if (inside === "") diagnostic.help("name a folder or a glob below the root");
  else {
    // "a/../b" is another place than "b" when "a" is a link or a glob.
    const isSafe = !pattern.text.includes("..");
    diagnostic
      .help(`write ${quote(inside)}`)
      .fix(`Write ${quote(inside)}`, isSafe, replaceScalar(pattern.node, inside));
  }
}

export function unmatchedMessage(pattern: Pattern): string {
  const written = quote(pattern.node.text);
  if (pattern.text.startsWith("!")) return `${written} matches nothing: recipes have no negation`;
  if (pattern.usesForeignSyntax) return `${written} matches nothing: recipes have no braces or character classes`;
  return pattern.isGlob ? `${written} matches nothing` : `${written} does not exist`;
}

export function adviseOnUnmatched(diagnostic: Diagnostic, pattern: Pattern): void {
  const text = pattern.text;
  if (pattern.mayBeBuilt) diagnostic.help("build the package, and check again");
  else if (pattern.usesForeignSyntax)
    diagnostic.help('only "*", "**" and "?" are special; list each wanted path or glob by itself');
  else if (text.trim() !== text) {
    diagnostic
      .help("remove the white space around it")
      .fix("Remove the white space", true, replaceScalar(pattern.node, pattern.node.trimmed));
  } else if (pattern.isGlob && text.endsWith("/")) diagnostic.help('remove the final "/"');
  else {
    diagnostic.help("add the files, or remove the pattern");
    const meant = pattern.nearestPath;
    if (meant !== null) diagnostic.suggest(pattern.node, pattern.node.text.replace(pattern.literalPart, meant));
  }
}
