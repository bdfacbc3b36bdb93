// What stops a recipe from being installed or published: lockfiles, peers, the licence, the Python environment.

import { isDigit } from "../../../../base/chars";
import { Edition } from "../../../../base/editions";
import { INSTALLS_WITH_PNPM, MATCHES_PEER_RANGES } from "../../../../base/hosts";
import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import {
  ERROR,
  ERROR_BEYOND_LOCAL,
  NEVER,
  ONLY_AT_PUBLISH,
  ONLY_BEYOND_LOCAL,
  WARNING,
} from "../../../../diagnostics/level";
import { Rule, rule } from "../../../../diagnostics/rule";
import { DataFile } from "../../../../model/files/data-file";
import { HOST_PEERS, isCompanion } from "../../../../model/manifest/manifest";
import { Recipe } from "../../../../model/recipe";
import { PathFault, Pattern } from "../../../../model/resources/pattern";
import { checkSyntax } from "../../../../rules/files/readability";
import { everyChar } from "../../../../shapes/formats";
import { placeOf } from "../../../../shapes/walker";
import { Entry } from "../../../../snapshot/entry";
import { Span } from "../../../../snapshot/source";
import { replaceScalar } from "../../../../syntax/editing";
import { mappingValues, Node } from "../../../../syntax/node";
import { checkFrozenInstall, RUN_PNPM } from "./frozen-install";

const PNPM_ONLY = "Hosts after 0.13 install dependencies with pnpm, from its frozen lockfile.";
const NPM_CI = '"npm ci" refuses a lockfile that it cannot read or that belongs to another manifest.';

const NO_LOCKFILE = rule(
  "package.lockfile_missing",
  WARNING,
  "There are dependencies and no lockfile.",
  "Hosts install from a lockfile, so that every run gets the same code.",
).within(Edition.Early | Edition.Baseline, ERROR_BEYOND_LOCAL);
const NOT_PNPM_LOCKFILE = rule(
  "package.lockfile_not_pnpm",
  ERROR_BEYOND_LOCAL,
  "There is a lockfile of npm or Yarn.",
  PNPM_ONLY,
).early(NEVER);
const NOT_PNPM = rule(
  "package.package_manager_not_pnpm",
  ERROR_BEYOND_LOCAL,
  '"packageManager" is not one exact version of pnpm.',
  PNPM_ONLY,
).early(NEVER);

function npmLockfileRule(name: string, summary: string): Rule {
  return rule(`package.lockfile_${name}`, ONLY_BEYOND_LOCAL, summary, NPM_CI).early(ONLY_AT_PUBLISH);
}

const MALFORMED_LOCKFILE = npmLockfileRule("malformed", "An npm lockfile is not valid JSON.");
const NAME_MISMATCH = npmLockfileRule("name_mismatch", "An npm lockfile has another package name than the manifest.");
const VERSION_MISMATCH = npmLockfileRule("version_mismatch", "An npm lockfile has another version than the manifest.");

const NO_LICENCE = rule(
  "package.license_file_missing",
  NEVER,
  'The manifest names a "license" whose text is not in the package.',
  "Edition 0.13 demands that a published recipe carries its licence.",
).early(ONLY_AT_PUBLISH);

const PEER_RANGE = rule(
  "package.peer_version_missing",
  ERROR,
  "A peer dependency has no version range.",
  "Hosts compare the range of each peer dependency with the version that they supply.",
).only(MATCHES_PEER_RANGES);

const PEER_NOT_SUPPLIED = rule(
  "package.peer_not_provided_by_default",
  WARNING,
  "A peer dependency is not one of the packages that hosts supply.",
  "Peer dependencies are not installed with the recipe, so it works only on a host that happens to have this package.",
).early(NEVER);

const RUNTIME_PATH = rule(
  "pi.runtime_path_invalid",
  ERROR,
  "The Python project is not a folder of the recipe, or its lockfile is not a file of it.",
  "Hosts refuse the recipe, since they could not prepare its environment.",
).early(NEVER);

export function checkInstallation(recipe: Recipe, findings: Findings): void {
  if (!recipe.manifest.isSound) return;
  const root = recipe.manifest.root!;
  checkLockfiles(recipe, root, findings);
  const installation = recipe.installation;
  checkFrozenInstall(installation, root, findings);
  const manager = root.textAt("packageManager");
  if (manager && !isPnpmVersion(manager.trimmed)) {
    findings
      .add(NOT_PNPM, manager, '"packageManager" must name one version of pnpm')
      .help('write it like "pnpm@10.18.0", or remove it');
  }
  const licence = installation.missingLicence;
  if (licence !== null)
    findings
      .add(NO_LICENCE, root.get("license")!, "the licence's text is not in the package")
      .help(`add the file ${quote(licence)}`);
  const peers = mappingValues(root.get("peerDependencies"));
  for (let i = 0; i < peers.length; i++) checkPeer(peers[i], findings);
  const python = recipe.manifest.python;
  if (!python) return;
  checkRuntimePath(installation.pythonProject, python.textAt("project"), true, findings);
  checkRuntimePath(installation.pythonLockfile, python.textAt("lockfile"), false, findings);
}

function checkLockfiles(recipe: Recipe, root: Node, findings: Findings): void {
  const installation = recipe.installation;
  const others = installation.otherLockfiles;
  for (let i = 0; i < others.length; i++) {
    findings
      .add(NOT_PNPM_LOCKFILE, Span.ofPath(others[i].path), "hosts install with pnpm, and refuse this lockfile")
      .help('delete it; if there are dependencies, run "pnpm install" and commit pnpm-lock.yaml');
  }
  for (let i = 0; i < installation.npmLockfiles.length; i++)
    checkNpmLockfile(installation.npmLockfiles[i], root, findings);
  const dependencies = installation.dependencies;
  if (installation.pnpmLockfile || others.length > 0 || dependencies.length === 0) return;
  const help = recipe.hostDoes(INSTALLS_WITH_PNPM) ? RUN_PNPM : 'run "npm install" and commit package-lock.json';
  findings.add(NO_LOCKFILE, dependencies[0].parent!.key!, "there are dependencies and no lockfile").help(help);
}

function checkNpmLockfile(file: DataFile, manifest: Node, findings: Findings): void {
  const document = file.document;
  if (!document || checkSyntax(findings, document, MALFORMED_LOCKFILE)) return;
  compareLocked(document.root, manifest.textAt("name"), NAME_MISMATCH, findings);
  compareLocked(document.root, manifest.textAt("version"), VERSION_MISMATCH, findings);
}

/** A lockfile has the field twice, and one stale value is one fault. */
function compareLocked(lockfile: Node, wanted: Node | null, rule: Rule, findings: Findings): void {
  if (!wanted) return;
  const own = lockfile.dig(["packages", ""]);
  let locked = lockfile.textAt(wanted.name);
  if ((!locked || locked.trimmed === wanted.trimmed) && own) locked = own.textAt(wanted.name);
  if (!locked || locked.trimmed === wanted.trimmed) return;
  findings
    .add(
      rule,
      locked,
      `the lockfile has the ${wanted.name} ${quote(locked.trimmed)}, and package.json has ${quote(wanted.trimmed)}`,
    )
    .related(wanted, "set here")
    .help('run "npm install" to bring it up to date');
}

function isPnpmVersion(manager: string): bool {
  const numbers = manager.slice(5).split("+", 1)[0].split("-", 1)[0].split(".");
  return (
    manager.startsWith("pnpm@") &&
    numbers.length === 3 &&
    numbers.every((part: string): bool => everyChar(part, isDigit))
  );
}

function checkPeer(range: Node, findings: Findings): void {
  if (!range.isText) {
    findings
      .add(PEER_RANGE, placeOf(range), `the peer ${quote(range.name)} has no version range`)
      .help('write "*" for any version')
      .fix('Write "*"', false, replaceScalar(range, "*"));
  } else if (!HOST_PEERS.includes(range.name) && !isCompanion(range.name)) {
    findings
      .add(PEER_NOT_SUPPLIED, range.key!, `hosts do not supply ${quote(range.name)}`)
      .help('move it to "dependencies", unless your host has it');
  }
}

function checkRuntimePath(entry: Entry | null, node: Node | null, isFolder: bool, findings: Findings): void {
  if (!node || (entry && entry.isFolder === isFolder)) return;
  const help =
    new Pattern(node).fault === PathFault.None
      ? "create it, or correct the path"
      : 'write a relative path with no "." or ".." in it';
  findings
    .add(RUNTIME_PATH, node, `${quote(node.text)} is not a ${isFolder ? "folder" : "file"} inside the recipe`)
    .help(help);
}
