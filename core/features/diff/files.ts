// Every file that no other part of the comparison has accounted for.

import { valueIn } from "../../base/maps";
import { distinct, upperAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { installHooksOf } from "../../model/manifest/installing";
import { Entry } from "../../snapshot/entry";
import { compareText, folderOf, hasSegment, isAbsolute, resolvePath, stemOf, suffixOf } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Change, Effect } from "./change";
import { Comparison } from "./comparison";
import { textNamingCode } from "./manifest";
import { Version } from "./version";

// docs/diff.md gives these lists. A file that is on none of them widens.
const DOCUMENTS = words("README LICENSE LICENCE NOTICE CHANGELOG CONTRIBUTING");
const TEXT_SUFFIXES = words("md png jpg jpeg gif webp");
const DATA_SUFFIXES = words("json yaml yml");
const CODE_SUFFIXES = words("ts tsx mts cts js jsx mjs cjs py sh bash");
/** At the root, for the authors' own tools. */
const TOOLING = words(".github .vscode .gitignore .editorconfig .env.example tsconfig.json");
const LOCKFILE_ENDINGS = words(".lock -lock.json -lock.yaml npm-shrinkwrap.json");

export function compareFiles(comparison: Comparison, changes: Change[]): void {
  const before = comparison.before;
  const after = comparison.after;
  const hasInstallHooks = installHooksOf(after.recipe).length > 0;
  const naming = textNamingCode(after.recipe, hasInstallHooks);
  const paths = distinct(after.files.keys().concat(before.files.keys())).sort(compareText);
  for (let i = 0; i < paths.length; i++) {
    const old = valueIn(before.files, paths[i]);
    const now = valueIn(after.files, paths[i]);
    const version = now ? after : before;
    const file = now ? now : old!;
    const isCovered = comparison.covered.has(file);
    const isAccountedFor = isCovered || (isDocument(file) && !version.pointedAt.has(file));
    // Nothing shows which files an install's scripts go on to read, so none is known to be only for people.
    const isProse = !isCovered && (isDocument(file) || isText(file));
    const isRun =
      version.code.has(file) || (isProse && hasInstallHooks) || ((isCovered || isProse) && naming.includes(file.name));
    if (old && now && comparison.modes.has(paths[i]) && (isRun || !isOnlyRead(file)))
      changes.push(modeChange(after.mask.name(paths[i]), paths[i], comparison.modes.get(paths[i])));
    if ((isAccountedFor && !isRun) || (old && now && comparison.isSame(old, now))) continue;
    const subject = isRun ? "code" : subjectOf(file, version);
    const place = Span.ofPath(paths[i]);
    const change = new Change(subject, after.mask.name(paths[i]), old ? place : null, now ? place : null);
    if (subject === "file") changes.push(isText(file) ? change.harmless() : change);
    // Removing an eval removes a safeguard, so it widens.
    else changes.push(subject === "eval" && !now ? change : change.having(Effect.Code));
  }
  addLinksOut(after, changes);
}

/** Nothing runs these, and a copy from a zip or from Windows often marks every file as executable. */
function isOnlyRead(file: Entry): bool {
  return isDocument(file) || isText(file) || DATA_SUFFIXES.includes(suffixOf(file.name));
}

/** A script that begins to run, or a guard that no longer does. */
function modeChange(name: string, path: string, isExecutable: bool): Change {
  const change = new Change("code", name, Span.ofPath(path), Span.ofPath(path)).having(Effect.Code);
  return isExecutable ? change.from("not executable", "executable") : change.from("executable", "not executable");
}

function isDocument(file: Entry): bool {
  const suffix = suffixOf(file.name);
  const isPlain = file.isFile && file.path === file.name && (suffix === "" || suffix === "md" || suffix === "txt");
  return isPlain && DOCUMENTS.includes(upperAscii(stemOf(file.name)));
}

/** Tools pick such files up by their names, whatever they hold. */
function isHidden(file: Entry): bool {
  return file.path.startsWith(".") || file.path.includes("/.");
}

/** For a model or a person to read. Markdown in a folder `agents` defines subagents, to some extensions. */
export function isText(file: Entry): bool {
  return (
    file.isFile && TEXT_SUFFIXES.includes(suffixOf(file.name)) && !isHidden(file) && !hasSegment(file.path, "agents")
  );
}

function subjectOf(file: Entry, version: Version): string {
  if (hasSegment(file.path, "node_modules")) return "code";
  if (file.isLink) return "file";
  if (TOOLING.includes(file.path.split("/", 1)[0])) return "code";
  if (isHidden(file)) return "file";
  for (let i = 0; i < LOCKFILE_ENDINGS.length; i++) if (file.name.endsWith(LOCKFILE_ENDINGS[i])) return "lockfile";
  const evals = version.recipe.evals;
  for (let at: Entry = file; at.parent; at = at.parent!)
    if (at.path === "evals" || (evals && evals.folders.has(at))) return "eval";
  return CODE_SUFFIXES.includes(suffixOf(file.name)) ? "code" : "file";
}

/** What lies beside the recipe in its repository may have changed too, and cannot be seen from here. */
function addLinksOut(version: Version, changes: Change[]): void {
  const files = version.files.values();
  for (let i = 0; i < files.length; i++) {
    const link = files[i];
    if (!link.isLink || isAbsolute(link.target) || hasSegment(link.path, "node_modules")) continue;
    if (resolvePath(folderOf(link.path), link.target) !== null) continue;
    const place = Span.ofPath(link.path);
    changes.push(new Change("outside", version.mask.name(link.target), place, place).having(Effect.Code));
  }
}
