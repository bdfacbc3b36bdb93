// The files that an install or a publication goes by: lockfiles, the licence and the Python environment.

import { INSTALLS_WITH_PNPM } from "../../base/hosts";
import { Profile } from "../../base/profiles";
import { isOneOf, lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { Snapshot } from "../../snapshot/snapshot";
import { Source } from "../../snapshot/source";
import { mappingValues, Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { OTHER_JSON } from "../files/file-kinds";
import { Recipe } from "../recipe";
import { PathFault, Pattern } from "../resources/pattern";
import { PnpmLockfile, PnpmSettings } from "./pnpm-lockfile";

const PNPM_LOCKFILE = "pnpm-lock.yaml";
const NPM_LOCKFILES = words("package-lock.json npm-shrinkwrap.json");
const OTHER_LOCKFILES = NPM_LOCKFILES.concat(["yarn.lock"]);
const LICENCE_NAMES = words("license licence copying");
const SEE_LICENCE = "see license in ";

export class Installation {
  /** The entries of `dependencies` and `optionalDependencies`. */
  dependencies: Node[] = [];
  pnpmLockfile: Entry | null = null;
  /** Those of npm and Yarn. */
  readonly otherLockfiles: Entry[] = [];
  /** The name of the licence's file, if the manifest promises one that is not there. */
  missingLicence: string | null = null;
  pythonProject: Entry | null = null;
  pythonLockfile: Entry | null = null;

  // Lockfiles are large, so these are read only under a profile that installs from them.
  readonly npmLockfiles: DataFile[] = [];
  pnpmLock: PnpmLockfile | null = null;
  pnpmSettings: PnpmSettings | null = null;
  uvLock: Source | null = null;

  constructor(snapshot: Snapshot, recipe: Recipe) {
    if (recipe.manifest.isSound) this.find(snapshot, recipe, recipe.manifest.root!);
  }

  private find(snapshot: Snapshot, recipe: Recipe, root: Node): void {
    this.dependencies = mappingValues(root.get("dependencies")).concat(mappingValues(root.get("optionalDependencies")));
    this.pnpmLockfile = snapshot.findFile(PNPM_LOCKFILE);
    this.missingLicence = missingLicence(snapshot, root.textAt("license"));
    const python = recipe.manifest.python;
    if (python) {
      this.pythonProject = entryNamedBy(snapshot, python.textAt("project"));
      this.pythonLockfile = entryNamedBy(snapshot, python.textAt("lockfile"));
    }
    const profile = recipe.options.profile;
    const isFrozen = recipe.hostDoes(INSTALLS_WITH_PNPM) && profile !== Profile.Local;
    this.findOtherLockfiles(snapshot, isFrozen || profile === Profile.Publish);
    if (isFrozen) this.readFrozenLockfiles(snapshot);
  }

  private findOtherLockfiles(snapshot: Snapshot, areRead: bool): void {
    for (let i = 0; i < OTHER_LOCKFILES.length; i++) {
      const file = snapshot.findFile(OTHER_LOCKFILES[i]);
      if (!file) continue;
      this.otherLockfiles.push(file);
      if (areRead && i < NPM_LOCKFILES.length) this.npmLockfiles.push(DataFile.read(snapshot, file, OTHER_JSON));
    }
  }

  private readFrozenLockfiles(snapshot: Snapshot): void {
    if (this.pythonLockfile) this.uvLock = snapshot.read(this.pythonLockfile!);
    const source = this.pnpmLockfile ? snapshot.read(this.pnpmLockfile!) : null;
    if (this.pnpmLockfile) this.pnpmSettings = new PnpmSettings(snapshot);
    if (source && !snapshot.isInterrupted) this.pnpmLock = new PnpmLockfile(source);
  }
}

function entryNamedBy(snapshot: Snapshot, path: Node | null): Entry | null {
  const pattern = path ? new Pattern(path) : null;
  return pattern && pattern.fault === PathFault.None ? snapshot.find(pattern.text.trim()) : null;
}

function isLicenceFile(entry: Entry): bool {
  if (!isOneOf(entry.name.charCodeAt(0), "LlCc")) return false;
  const name = lowerAscii(entry.name).replaceAll("-", ".").split(".", 1)[0];
  return !entry.isFolder && LICENCE_NAMES.includes(name);
}

function missingLicence(snapshot: Snapshot, licence: Node | null): string | null {
  if (!licence || lowerAscii(licence.trimmed) === "unlicensed") return null;
  const named = lowerAscii(licence.trimmed).startsWith(SEE_LICENCE)
    ? licence.trimmed.slice(SEE_LICENCE.length).trim()
    : "";
  if (named !== "") return snapshot.findFile(named) ? null : named;
  return snapshot.list(snapshot.root).some((entry: Entry): bool => isLicenceFile(entry)) ? null : "LICENSE";
}
