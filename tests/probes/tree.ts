import { Entry, EntryKind } from "../../core/snapshot/entry";
import { Snapshot } from "../../core/snapshot/snapshot";
import { Source } from "../../core/snapshot/source";
import { mappingValues, Node } from "../../core/syntax/node";

/** A snapshot from a mapping of paths to a file's text or to `{link: target}`. */
export function snapshotOf(tree: Node | null): Snapshot {
  const snapshot = new Snapshot(false);
  const values = mappingValues(tree);
  for (let i = 0; i < values.length; i++) {
    const link = values[i].get("link");
    const entry = new Entry(values[i].name, link ? EntryKind.Link : EntryKind.File);
    if (link) entry.target = link.text;
    else entry.source = Source.of(entry.path, values[i].text);
    snapshot.add(entry, true);
  }
  return snapshot;
}
