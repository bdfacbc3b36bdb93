// Operations about which files make up a recipe.

import { EDITIONS } from "../base/editions";
import { JsonWriter } from "../base/json-writer";
import { Profile } from "../base/profiles";
import { PACKAGE_KINDS } from "../kinds/all";
import { Report } from "../kinds/checking/report";
import { needsOf } from "../model/distribution/needs";
import { Options } from "../model/options";
import { Package } from "../model/package";
import { Extent } from "../model/staged-load";
import { Entry, NO_ENTRIES } from "../snapshot/entry";
import { Excess } from "../snapshot/excess";
import { gitIgnoreFiles, IgnoreFiles } from "../snapshot/ignore";
import { compareText } from "../snapshot/paths";
import { Snapshot } from "../snapshot/snapshot";
import { Operation, Request } from "./operation";

/**
 * Asks for every listing outside skipped folders, and for each file that a check reads under any options, or with the
 * input `everything` for each file there.
 */
export class LoadingAll extends Operation {
  private isListed: bool = false;
  private readonly waiting: Package[] = [];

  constructor(request: Request) {
    super(request);
    for (let i = 0; i < PACKAGE_KINDS.length; i++) {
      for (let j = 0; j < EDITIONS.length; j++) {
        const options = new Options();
        options.profile = Profile.Publish;
        options.edition = EDITIONS[j];
        this.waiting.push(PACKAGE_KINDS[i].open(options));
      }
    }
  }

  advance(json: JsonWriter): void {
    const snapshot = this.request.snapshot;
    const entries = !this.isListed ? snapshot.descendants(snapshot.root) : NO_ENTRIES;
    for (let i = 0; i < entries.length && this.request.flag("everything"); i++) snapshot.read(entries[i]);
    this.isListed = this.isListed || !snapshot.isInterrupted;
    while (this.isListed && this.waiting.length > 0 && this.waiting[0].load(snapshot, Extent.Whole))
      this.waiting.shift();
    json.raw("null");
  }
}

/**
 * Answer: `{report, files, reached}`, which are what the Report is bound to. `files`: all files and links but what lies
 * in skipped folders or is git-ignored, unless the check read it. `reached`: what else loading touches.
 */
export function inventory(request: Request, report: Report, json: JsonWriter): void {
  const snapshot = request.snapshot;
  const entries = new Set<Entry>();
  for (let i = 0; i < report.checked.files.length; i++) entries.add(report.checked.files[i]);
  addTracked(snapshot, snapshot.root, gitIgnoreFiles(snapshot), entries);
  if (snapshot.isIncomplete) return;
  const reached = new Set<Entry>();
  const recipe = report.checked.asRecipe();
  const needs = recipe && snapshot.excess === Excess.None ? needsOf(snapshot, recipe).flat() : [];
  for (let i = 0; i < needs.length; i++) if (!needs[i].entry.isFolder) reached.add(needs[i].entry);
  if (snapshot.isIncomplete) return;
  addFollowedLinks(snapshot.root, reached);
  const files = entries.values();
  for (let i = 0; i < files.length; i++) reached.delete(files[i]);
  report.write(json.object().key("report"));
  json.key("files").strings(sortedPaths(files)).key("reached").strings(sortedPaths(reached.values())).endObject();
}

function sortedPaths(entries: Entry[]): string[] {
  return entries.map<string>((entry: Entry): string => entry.path).sort(compareText);
}

function addFollowedLinks(folder: Entry, links: Set<Entry>): void {
  const children = folder.listing();
  for (let i = 0; i < children.length; i++) {
    if (children[i].isFollowed) links.add(children[i]);
    else if (children[i].isFolder) addFollowedLinks(children[i], links);
  }
}

function addTracked(snapshot: Snapshot, folder: Entry, ignored: IgnoreFiles, entries: Set<Entry>): void {
  const children = snapshot.list(folder);
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (child.isSkipped || ignored.ignores(child.path, child.isFolder)) continue;
    if (child.isFolder) addTracked(snapshot, child, ignored, entries);
    else entries.add(child);
  }
}
