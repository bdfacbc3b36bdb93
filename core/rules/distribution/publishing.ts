import { jsonString } from "../../base/json-writer";
import { hasAnyOf } from "../../base/strings";
import { quotedSeries } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR_AT_PUBLISH, ONLY_AT_PUBLISH, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Loss } from "../../model/distribution/losses";
import { BY_NAME } from "../../model/distribution/pack-walk";
import { SecretFile } from "../../model/distribution/secret-files";
import { Recipe } from "../../model/recipe";
import { baseName } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { appendItem } from "../../syntax/editing";
import { Node } from "../../syntax/node";

const UNPUBLISHED = rule(
  "package.files_unpublished",
  ERROR_AT_PUBLISH,
  'npm would publish the package without a file that it needs. For a "private" package only the publish profile checks this.',
  'npm packs only what "files" lists. Without "files", it packs whatever .npmignore or .gitignore does not exclude. It never packs symbolic links.',
).softened('only one of npm 11 and 12 leaves it out, since they read "files" differently');

const UNCOMMITTED = rule(
  "package.files_uncommitted",
  WARNING,
  "Git ignores a file that the recipe needs, and no build script is likely to create it.",
  "A recipe is a git package. A clone lacks an ignored file, unless that was added by force.",
);

const SECRET_FILE = rule(
  "package.secret_file_published",
  ONLY_AT_PUBLISH,
  "A .env file, a private key or an .npmrc with a token would be published.",
  "npm packs .env files and keys like any other file, and git commits every file that it does not ignore.",
).softened(
  "it is a .env file or a key that npm leaves out and git would commit, since a .gitignore above the package may still hide it",
);

const MAX_RELATED = 5;
const NARROW_IT = "narrow or remove the rule";

export function checkPublishing(recipe: Recipe, findings: Findings): void {
  const losses = recipe.losses;
  for (let i = 0; i < losses.length && !findings.isFull; i++) {
    const diagnostic = reportLoss(findings, losses[i], recipe.manifest.get("files"));
    relateDemands(diagnostic.softenIf(losses[i].onlyBy !== 0), losses[i]);
  }
  for (let i = 0; i < recipe.uncommitted.length; i++) {
    const loss = recipe.uncommitted[i];
    const message = `a clone would lack ${quotedSeries(loss.paths.values(), "and")}, because of this rule`;
    relateDemands(findings.add(UNCOMMITTED, loss.cause, message).help(`${NARROW_IT}, and commit what it hid`), loss);
  }
  const secrets = recipe.secretFiles;
  // A credential that was found in a file is the same fault, with a better place.
  const reported = new Set<string>();
  const literals = recipe.credentials.literals;
  for (let i = 0; i < literals.length && secrets.length > 0; i++) reported.add(literals[i].span.source.path);
  for (let i = 0; i < secrets.length; i++) if (!reported.has(secrets[i].path)) reportSecretFile(findings, secrets[i]);
}

function relateDemands(diagnostic: Diagnostic, loss: Loss): void {
  const demands = loss.demands.values();
  for (let i = 0; i < min(demands.length, MAX_RELATED); i++) diagnostic.related(demands[i], "needed because of this");
}

function reportSecretFile(findings: Findings, file: SecretFile): void {
  const message = `${file.isPacked ? "npm would publish" : "git does not ignore"} this ${file.what}`;
  const help = file.isPacked
    ? 'leave it out of "files"; if there is no "files", list it in .gitignore, and in .npmignore if you have one'
    : "list it in .gitignore";
  findings
    .add(SECRET_FILE, Span.ofPath(file.path), message)
    .help(`${help}; if it was ever published, revoke what it holds`)
    .softenIf(!file.isPacked && baseName(file.path) !== ".npmrc");
}

function reportLoss(findings: Findings, loss: Loss, files: Node | null): Diagnostic {
  const paths = loss.paths.values();
  const npm = loss.onlyBy === 0 ? "npm" : `npm ${loss.onlyBy}`;
  const lost = `${npm} would publish the package without ${quotedSeries(paths, "and")}`;
  if (loss.cause === BY_NAME)
    return findings.add(UNPUBLISHED, loss.cause, `${lost}: it skips such names`).help("choose another name");
  if (!loss.cause.hasPosition) {
    return findings.add(UNPUBLISHED, loss.cause, `${lost}: it packs no links`).help("put a copy in its place");
  }
  if (!files || loss.cause !== files) {
    const isGits = loss.cause.source.path === ".gitignore";
    return findings
      .add(UNPUBLISHED, loss.cause, `${lost}, because of this rule`)
      .help(
        isGits ? `${NARROW_IT}; for a build's output, list what to publish under "files" in package.json` : NARROW_IT,
      );
  }
  const diagnostic = findings
    .add(UNPUBLISHED, files, `${lost}, which "files" leaves out`)
    .help(`add ${paths.length > 1 ? "them" : "it"} to "files"`);
  if (paths.some((path: string): bool => hasAnyOf(path, "*?[{(!#\\"))) return diagnostic;
  const entries = paths.map<string>((path: string): string => jsonString(path));
  return diagnostic.fix('Add to "files"', loss.isSafeToList, appendItem(files, entries.join(", ")));
}
