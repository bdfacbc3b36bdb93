// Entries of a snapshot that would pass unchecked, though an unpacked archive has them.

import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Package } from "../../model/package";
import { Span } from "../../snapshot/source";

const BASIS = "Unpacking the same entries may give other files than those that were checked.";
const CLIMBS = rule("snapshot.path_invalid", ERROR, 'A path of the snapshot has a ".." segment.', BASIS);
const CONFLICT = rule(
  "snapshot.path_conflict",
  ERROR,
  "A snapshot has one path in two spellings, or as both a folder and a file or link.",
  BASIS,
);

export function checkSnapshotPaths(checked: Package, findings: Findings): void {
  for (let i = 0; i < checked.climbingPaths.length && !findings.isFull; i++) {
    // Not at that path, since a program that opens a diagnostic's file would leave the recipe.
    findings
      .add(CLIMBS, Span.ofPath("."), `the snapshot's path ${quote(checked.climbingPaths[i])} has a ".." segment`)
      .help("write each path straight from the recipe's root");
  }
  for (let i = 0; i < checked.hiders.length && !findings.isFull; i++) {
    const entry = checked.hiders[i];
    const hidden = quote(entry.hidden!.spelling);
    const message = entry.isFolder
      ? `the snapshot has ${hidden} both as a folder and as a file or link`
      : `the snapshot has this path twice, as ${hidden} and as ${quote(entry.spelling)}`;
    findings.add(CONFLICT, Span.ofPath(entry.path), message).help("keep one of them");
  }
}
