// Files that the package needs and that `npm pack` would leave behind.

import { Profile } from "../../base/profiles";
import { gitIgnoreFiles, IgnoreFiles } from "../../snapshot/ignore";
import { folderOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Recipe } from "../recipe";
import { Demand, Need, needsOf } from "./needs";
import { Omission, Packing } from "./packing";

/** All that one list, rule or link keeps out. */
export class Loss {
  /** What would bring it back, as entries of `files`. */
  readonly paths: Set<string> = new Set<string>();
  readonly demands: Set<Span> = new Set<Span>();
  /** Listing a folder or an asset may publish more than its author wants to. */
  isSafeToList: bool = true;

  constructor(readonly cause: Span) {}
}

export function findLosses(snapshot: Snapshot, recipe: Recipe): Loss[] {
  const manifest = recipe.manifest.root;
  if (!manifest || !recipe.resources.isSought) return [];
  const isPrivate = manifest.get("private");
  if (isPrivate && isPrivate.isTrue && recipe.options.profile !== Profile.Publish) return [];
  // Such a package is published from a folder that its build fills.
  if (manifest.dig(["publishConfig", "directory"])) return [];

  const survey = new Survey(snapshot, manifest);
  const groups = needsOf(snapshot, recipe);
  for (let i = 0; i < groups.length; i++) survey.add(groups[i]);
  return survey.packing.isCertain ? survey.losses.values() : [];
}

/** Sorts the needed files that npm omits by cause, passing over those that are left out on purpose. */
class Survey {
  readonly packing: Packing;
  readonly files: Node | null;
  readonly losses: Map<Span, Loss> = new Map<Span, Loss>();
  private readonly gitIgnore: IgnoreFiles;
  private readonly links: Map<string, Span> = new Map<string, Span>();

  constructor(
    private readonly snapshot: Snapshot,
    manifest: Node,
  ) {
    this.packing = new Packing(snapshot, manifest);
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
    if (!link) return null;
    if (!this.links.has(link.path)) this.links.set(link.path, Span.ofPath(link.path));
    return new Omission(link.path, this.links.get(link.path));
  }

  private isIntended(need: Need, omission: Omission, isAnyPacked: bool): bool {
    // A rule that takes some files of a kind and leaves others is a choice.
    if (need.demand === Demand.Found) return isAnyPacked && omission.cause !== this.files && omission.cause.hasPosition;
    if (need.demand === Demand.Named) return false;
    // Local settings, secrets and output are reached by path too, and must stay behind.
    const entry = need.entry;
    if (`/${need.path}`.includes("/.") || this.gitIgnore.ignores(need.path, entry.isFolder)) return true;
    return entry.isFolder && this.snapshot.list(entry).length === 0;
  }

  private record(need: Need, omission: Omission): void {
    if (!this.losses.has(omission.cause)) this.losses.set(omission.cause, new Loss(omission.cause));
    const loss = this.losses.get(omission.cause);
    const path = omission.cause === this.files ? entryFor(need, omission) : need.path;
    loss.paths.add(path);
    if (path !== need.path || need.demand === Demand.Asset) loss.isSafeToList = false;
    const span = need.span;
    if (span) loss.demands.add(span);
  }
}

/** The whole of a folder that is left out, unless it is hidden: local settings live in those. */
function entryFor(need: Need, omission: Omission): string {
  const isSkill = omission.path === need.path && need.path.endsWith("/SKILL.md");
  const path = isSkill ? folderOf(need.path) : omission.path;
  return need.demand === Demand.Asset || path.startsWith(".") ? need.path : path;
}
