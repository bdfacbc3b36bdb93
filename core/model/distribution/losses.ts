// Files that the package needs and that `npm pack` would leave behind.

import { gitIgnoreFiles, IgnoreFiles } from "../../snapshot/ignore";
import { folderOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Recipe } from "../recipe";
import { Demand, Need, needsOf } from "./needs";
import { BY_NAME, Omission } from "./pack-walk";
import { mayBePublished, Packing } from "./packing";
import { skillNeeds } from "./skill-needs";

/** All that one list, rule or link keeps out. */
export class Loss {
  /** What would bring it back, as entries of `files`. */
  readonly paths: Set<string> = new Set<string>();
  readonly demands: Set<Span> = new Set<Span>();
  /** Listing what nothing names may publish more than its author wants to. */
  isSafeToList: bool = true;

  constructor(
    readonly cause: Span,
    /** The one release of npm that loses them, or 0 if all do. */
    readonly onlyBy: i32,
  ) {}

  add(path: string, need: Need): void {
    this.paths.add(path);
    if (path !== need.path || need.demand !== Demand.Named) this.isSafeToList = false;
    if (need.span) this.demands.add(need.span!);
  }
}

/** Equal for two spans of one rule, though npm's walk and git's each made their own. */
export function causeKey(cause: Span): string {
  return `${cause.start} ${cause.source.path}`;
}

/** Null for a package that is not published from this folder. */
export function packingOf(snapshot: Snapshot, recipe: Recipe): Packing | null {
  const manifest = recipe.manifest.root;
  if (!manifest || !mayBePublished(manifest, recipe.options.profile)) return null;
  // Such a package is published from a folder that its build fills.
  if (manifest.dig(["publishConfig", "directory"])) return null;
  return new Packing(snapshot, manifest);
}

export function findLosses(snapshot: Snapshot, recipe: Recipe, packing: Packing | null): Loss[] {
  if (!packing || !recipe.resources.isSought) return [];
  const survey = new Survey(snapshot, recipe.manifest.root!, packing);
  const groups = needsOf(snapshot, recipe);
  for (let i = 0; i < groups.length; i++) survey.add(groups[i]);
  const skills = recipe.skills.all;
  for (let i = 0; i < skills.length && packing.mayOmitFiles; i++) survey.add(skillNeeds(snapshot, skills[i], packing));
  return packing.isCertain ? survey.losses.values() : [];
}

/** Sorts the needed files that npm omits by cause, passing over those that are left out on purpose. */
class Survey {
  readonly files: Node | null;
  readonly losses: Map<string, Loss> = new Map<string, Loss>();
  private readonly gitIgnore: IgnoreFiles;

  constructor(
    private readonly snapshot: Snapshot,
    manifest: Node,
    private readonly packing: Packing,
  ) {
    this.files = manifest.get("files");
    this.gitIgnore = gitIgnoreFiles(snapshot);
  }

  add(group: Need[]): void {
    const omissions: (Omission | null)[] = [];
    for (let i = 0; i < group.length; i++) omissions.push(this.omissionOf(group[i]));
    const isAnyPacked = omissions.includes(null);
    for (let i = 0; i < group.length; i++) {
      const omission = omissions[i];
      if (omission && !this.isIntended(group[i], omission, isAnyPacked)) this.record(group[i], omission);
    }
  }

  private omissionOf(need: Need): Omission | null {
    if (need.path.startsWith("node_modules/")) return null;
    const omission = this.packing.omissionOf(need.path, need.entry.isFolder);
    // Without `files` the package may well travel by git, which keeps links.
    if (omission || need.path === need.entry.path || !this.files) return omission;
    const link = this.snapshot.lookup(need.path).link;
    return link ? new Omission(link.path, Span.ofPath(link.path)) : null;
  }

  private isIntended(need: Need, omission: Omission, isAnyPacked: bool): bool {
    // A rule that takes some files of a kind and leaves others is a choice.
    const cause = omission.cause;
    if (need.demand === Demand.Found)
      return cause === BY_NAME || (isAnyPacked && cause !== this.files && cause.hasPosition);
    if (need.demand === Demand.Named) return false;
    // Local settings, secrets and output are reached by path too, and must stay behind.
    const entry = need.entry;
    if (cause === BY_NAME || `/${need.path}`.includes("/.") || this.gitIgnore.ignores(need.path, entry.isFolder))
      return true;
    return entry.isFolder && this.snapshot.list(entry).length === 0;
  }

  private record(need: Need, omission: Omission): void {
    const cause = omission.cause;
    const key = `${omission.onlyBy} ${causeKey(cause)}`;
    if (!this.losses.has(key)) this.losses.set(key, new Loss(cause, omission.onlyBy));
    this.losses.get(key).add(cause === this.files ? entryToList(need, omission) : need.path, need);
  }
}

/** The whole of a folder that is left out, unless it is hidden: local settings live in those. */
function entryToList(need: Need, omission: Omission): string {
  const isSkill = omission.path === need.path && need.path.endsWith("/SKILL.md");
  const path = isSkill ? folderOf(need.path) : omission.path;
  return need.demand === Demand.Asset || path.startsWith(".") ? need.path : path;
}
