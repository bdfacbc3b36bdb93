// What is wrong with one pattern of a manifest, whichever kind of resource it is for.

import { PathFault, Pattern } from "../model/pattern";
import { Diagnostic } from "../report/diagnostic";
import { Findings } from "../report/findings";
import { Rule } from "../report/rule";
import { Entry } from "../snapshot/entry";
import { joinPath, resolvePath } from "../snapshot/paths";
import { Miss, Snapshot } from "../snapshot/snapshot";
import { replaceScalar } from "../syntax/editing";
import { nearest } from "../text/suggest";
import { quote } from "../text/wording";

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
  else
    diagnostic.help(`write ${quote(inside)}`).fix(`Write ${quote(inside)}`, true, replaceScalar(pattern.node, inside));
}

/** Whether a pattern matches nothing, for a reason that the rules on links do not give. */
export function isUnmatched(pattern: Pattern): bool {
  const route = pattern.route;
  return route !== null && pattern.matches.length === 0 && route.miss <= Miss.Absent;
}

export function unmatchedMessage(pattern: Pattern): string {
  const written = quote(pattern.node.text);
  if (pattern.text.startsWith("!")) return `${written} matches nothing: recipes have no negation`;
  if (pattern.usesForeignSyntax) return `${written} matches nothing: recipes have no braces or character classes`;
  return pattern.isGlob ? `${written} matches nothing` : `${written} does not exist`;
}

export function adviseOnUnmatched(diagnostic: Diagnostic, snapshot: Snapshot, pattern: Pattern): void {
  const text = pattern.text;
  if (pattern.usesForeignSyntax)
    diagnostic.help('only "*", "**" and "?" are special; list each wanted path or glob by itself');
  else if (text.trim() !== text) {
    diagnostic
      .help("remove the white space around it")
      .fix("Remove the white space", true, replaceScalar(pattern.node, pattern.node.trimmed));
  } else if (pattern.isGlob && text.endsWith("/")) diagnostic.help('remove the final "/"');
  else {
    diagnostic.help("add the files, or remove the pattern");
    const meant = !pattern.route!.entry ? nearestPath(snapshot, pattern.literalPart) : null;
    if (meant !== null) diagnostic.suggest(pattern.node, pattern.node.text.replace(pattern.literalPart, meant));
  }
}

/** An existing path whose segments are each the written one, or nearly. */
function nearestPath(snapshot: Snapshot, path: string): string | null {
  const segments = path.split("/");
  let found = "";
  for (let i = 0; i < segments.length; i++) {
    const folder = snapshot.findFolder(found);
    if (!folder || folder.isSkipped || snapshot.list(folder).length > 200) return null;
    const name = snapshot.child(folder, segments[i])
      ? segments[i]
      : nearest(
          segments[i],
          snapshot.list(folder).map<string>((entry: Entry): string => entry.name),
        );
    if (name === null) return null;
    found = joinPath(found, name);
  }
  return found;
}
