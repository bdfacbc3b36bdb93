import { jsonString } from "../../base/json-writer";
import { hasAnyOf } from "../../base/strings";
import { quotedSeries } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR_AT_PUBLISH } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Loss } from "../../model/distribution/losses";
import { Recipe } from "../../model/recipe";
import { appendItem } from "../../syntax/editing";
import { Node } from "../../syntax/node";

const UNPUBLISHED = rule(
  "package.files_unpublished",
  ERROR_AT_PUBLISH,
  'npm would publish the package without a file that it needs. For a "private" package only the publish profile checks this.',
  'npm packs only what "files" lists or, without that, what .npmignore or .gitignore leaves. It packs no links.',
);

const MAX_RELATED = 5;

export function checkPublishing(recipe: Recipe, findings: Findings): void {
  const losses = recipe.losses;
  for (let i = 0; i < losses.length && !findings.isFull; i++) {
    const diagnostic = reportLoss(findings, losses[i], recipe.manifest.get("files"));
    const demands = losses[i].demands.values();
    for (let j = 0; j < min(demands.length, MAX_RELATED); j++) diagnostic.related(demands[j], "needed because of this");
  }
}

function reportLoss(findings: Findings, loss: Loss, files: Node | null): Diagnostic {
  const paths = loss.paths.values();
  const lost = `npm would publish the package without ${quotedSeries(paths, "and")}`;
  if (!loss.cause.hasPosition) {
    return findings.add(UNPUBLISHED, loss.cause, `${lost}: it packs no links`).help("put a copy in its place");
  }
  if (!files || loss.cause !== files) {
    const isGits = loss.cause.source.path === ".gitignore";
    return findings
      .add(UNPUBLISHED, loss.cause, `${lost}, because of this rule`)
      .help(isGits ? 'list what to publish under "files" in package.json' : "narrow or remove the rule");
  }
  const diagnostic = findings
    .add(UNPUBLISHED, files, `${lost}, which "files" leaves out`)
    .help(`add ${paths.length > 1 ? "them" : "it"} to "files"`);
  if (paths.some((path: string): bool => hasAnyOf(path, "*?[{(!#\\"))) return diagnostic;
  const entries = paths.map<string>((path: string): string => jsonString(path));
  return diagnostic.fix('Add to "files"', loss.isSafeToList, appendItem(files, entries.join(", ")));
}
