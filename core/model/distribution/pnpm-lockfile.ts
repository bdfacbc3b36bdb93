// pnpm-lock.yaml, as far as a frozen install compares it with the manifest.

import { Char } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { readIfPossible } from "../../snapshot/ignore";
import { Snapshot } from "../../snapshot/snapshot";
import { Source, Span } from "../../snapshot/source";
import { Document, FaultKind } from "../../syntax/document";
import { Node } from "../../syntax/node";
import { yamlOf } from "../../syntax/parsed";
import { parseYaml } from "../../syntax/yaml/parser";

export class PnpmLockfile {
  /** The project's own entries. The long lists of packages after them are not parsed. */
  head!: Document;
  /** The first marker of a merge conflict. */
  conflict: Span | null = null;
  /** The dashes between two documents, if CRLF follows them. pnpm 10 looks for them with LF only. */
  hiddenDivider: Span | null = null;
  /** Whether pnpm can read both sides of the conflicts, which it then merges. */
  isMergeable: bool = true;
  /** The keys of `snapshots`, as in `ms@2.1.3`. */
  readonly snapshots: Set<string> = new Set<string>();

  constructor(readonly source: Source) {
    let start = 0;
    let end = source.length;
    let inSnapshots: bool = false;
    // pnpm 12 puts a document about itself in front of the project's.
    const hasPreface = source.has(source.bomLength, "---");
    for (let at = 0; at < source.length; at = source.nextLine(at)) {
      if (source.at(at) > Char.Space) {
        inSnapshots = source.has(at, "snapshots:");
        if (inSnapshots || source.has(at, "packages:")) end = min(end, at);
        if (!this.conflict && source.has(at, "<<<<<<<")) this.conflict = source.span(at, source.lineEnd(at));
        if (hasPreface && at > 0 && start === 0 && source.has(at, "---")) {
          if (source.has(at, "---\r")) this.hiddenDivider = source.span(at, at + 3);
          start = source.nextLine(at);
          end = source.length;
        }
      } else if (inSnapshots && source.at(at + 2) > Char.Space) this.snapshots.add(keyAt(source, at));
    }
    this.head = parseYaml(source, start, end);
    if (this.conflict) this.isMergeable = isSideSound(source, start, true) && isSideSound(source, start, false);
  }
}

function keyAt(source: Source, at: i32): string {
  const line = source.slice(at, source.lineEnd(at)).trim();
  // A very long key is written as an explicit one.
  const key = line.startsWith("? ") ? line.slice(2) : line.slice(0, line.lastIndexOf(":"));
  return isOneOf(key.charCodeAt(0), "'\"") ? key.slice(1, -1) : key;
}

/** Whether the text parses with our side of each conflict, or with theirs. */
function isSideSound(source: Source, start: i32, isOurs: bool): bool {
  const lines: string[] = [];
  let isKept: bool = true;
  for (let at = start; at < source.length; at = source.nextLine(at)) {
    if (source.has(at, "<<<<<<<")) isKept = isOurs;
    else if (source.has(at, "|||||||")) isKept = false;
    else if (source.has(at, "=======")) isKept = !isOurs;
    else if (source.has(at, ">>>>>>>")) isKept = true;
    else if (isKept) lines.push(source.slice(at, source.lineEnd(at)));
  }
  const fault = parseYaml(Source.of(source.path, lines.join("\n"))).fault;
  return !fault || fault.kind !== FaultKind.Syntax;
}

/** The places that pnpm takes its settings from. */
export class PnpmSettings {
  workspace: Node | null = null;
  /** Whether `.npmrc` turns off the installing of peers. Only pnpm 10 reads that. */
  skipsPeers: bool = false;
  /** False when one of the places cannot be read. */
  areKnown: bool = true;

  constructor(snapshot: Snapshot) {
    const file = snapshot.findFile("pnpm-workspace.yaml");
    const source = file ? readIfPossible(snapshot, file) : null;
    if (source) this.workspace = yamlOf(source).mapping;
    const npmrc = snapshot.findFile(".npmrc");
    const options = npmrc ? readIfPossible(snapshot, npmrc) : null;
    if (options) this.skipsPeers = options.text.split("\n").some((line: string): bool => turnsOffPeers(line));
    this.areKnown = (!file || (source !== null && !yamlOf(source).fault)) && (!npmrc || options !== null);
  }
}

function turnsOffPeers(line: string): bool {
  return line.trim().replaceAll(" ", "") === "auto-install-peers=false";
}
