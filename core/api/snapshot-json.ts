import { MAX_PATHS } from "../base/limits";
import { quotedSeries } from "../base/wording";
import { Entry, EntryKind } from "../snapshot/entry";
import { Excess } from "../snapshot/excess";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { FaultKind } from "../syntax/document";
import { parseJson } from "../syntax/json";
import { decodeJsonString } from "../syntax/json-string";
import { listItems, Node } from "../syntax/node";

const REASONS: string[] = ["encoding", "permission", "special", "size"];
/** Far more than an entry's own keys, so that the limit on paths is met first. */
const VALUES_PER_PATH = 10;

/** Adds the entries of a snapshot that is written as JSON; returns what is wrong with it, if anything. */
export function addJsonSnapshot(snapshot: Snapshot, text: Source): string | null {
  if (!text.isUtf8) return "the snapshot is not UTF-8";
  // Windows shells put a byte-order mark before what they redirect.
  const source = new Source("", text.addressOf(text.bomLength), text.length - text.bomLength);
  const document = parseJson(source, MAX_PATHS * VALUES_PER_PATH);
  const fault = document.fault;
  if (fault && fault.kind === FaultKind.TooMany) {
    snapshot.excess = Excess.Paths;
    return null;
  }
  if (fault) {
    const cause = fault.kind === FaultKind.Syntax ? fault.message : "it is nested too deeply";
    const start = fault.span.start;
    return `the snapshot is not JSON: ${cause} (line ${source.lineOf(start)}, column ${source.columnOf(start)})`;
  }
  const files = document.root.get("files");
  if (!files || !files.isList) return 'the snapshot must be an object with a "files" array';
  for (let i = 0; i < files.items.length; i++) {
    const problem = addFile(snapshot, files.items[i]);
    if (problem !== null) return `the snapshot's files[${i}]${problem}`;
  }
  const given = supplied(document.root, "directories");
  if (given && !given.isList) return 'the snapshot\'s "directories" must be an array';
  const directories = listItems(given);
  for (let i = 0; i < directories.length; i++) {
    if (!directories[i].isString) return `the snapshot's directories[${i}] must be a string`;
    snapshot.addFolder(snapshot.pathFor(directories[i].text));
  }
  return null;
}

function supplied(object: Node, key: string): Node | null {
  const value = object.get(key);
  return value && !value.isNull ? value : null;
}

function addFile(snapshot: Snapshot, file: Node): string | null {
  if (!file.isMapping) return " must be an object";
  const path = file.get("path");
  const content = supplied(file, "content");
  const symlink = supplied(file, "symlink");
  const unreadable = supplied(file, "unreadable");
  if (!path || !path.isString) return ".path must be a string";
  if (content && !content.isString) return ".content must be a string or null";
  if (symlink && !symlink.isString) return ".symlink must be a string";
  if (unreadable && !REASONS.includes(unreadable.text)) return `.unreadable must be ${quotedSeries(REASONS, "or")}`;

  const entry = new Entry(snapshot.pathFor(path.text), symlink ? EntryKind.Link : EntryKind.File);
  entry.spelling = path.text;
  if (symlink) entry.target = symlink.text;
  else if (unreadable) entry.unreadable = unreadable.text;
  else if (content) {
    const bytes = decodeJsonString(content);
    entry.source = new Source(entry.path, bytes.start, bytes.length);
  }
  snapshot.add(entry, true);
  return null;
}
