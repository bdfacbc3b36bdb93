// The files that a template makes.

import { Char } from "../../../base/chars";
import { MAX_PATH_LENGTH } from "../../../base/limits";
import { findChar, hasAnyOf, isOneOf, lowerAscii } from "../../../base/strings";
import { quote, words } from "../../../base/wording";
import { ERROR } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { everyChar } from "../../../shapes/formats";
import { Entry } from "../../../snapshot/entry";
import { folderOf } from "../../../snapshot/paths";
import { Span } from "../../../snapshot/source";
import { Output } from "../model/output";
import { PAYLOAD_FOLDER, Payload, TEMPLATE_SUFFIX } from "../model/template";
import { Expander } from "./placeholders";

const EMPTY = rule(
  "template.payload_missing",
  ERROR,
  'There is no file in the folder "template".',
  "That folder holds all that a template makes.",
);
const BAD_PATH = rule(
  "template.path_invalid",
  ERROR,
  "A rendered path is not portable, leaves the recipe, or is taken by another file or folder.",
  "A recipe is checked out on every system, Windows included.",
);
const UNREADABLE = rule(
  "template.file_unreadable",
  ERROR,
  "A *.tmpl file is not a readable UTF-8 file, or its text was not supplied.",
  "Only text can be rendered. A file without that suffix is copied as it is.",
);

const DEVICES = words("con prn aux nul conin$ conout$");

export function render(payload: Payload, expander: Expander): Output[] {
  const outputs: Output[] = [];
  const files = new Map<string, Entry>();
  for (let i = 0; i < payload.entries.length && !expander.findings.isFull; i++) {
    const output = !payload.entries[i].isLink ? renderEntry(payload, payload.entries[i], expander) : null;
    if (!output) continue;
    outputs.push(output);
    if (output.from.isFile && files.has(output.path)) reportClash(output, files.get(output.path), expander);
    else if (output.from.isFile) files.set(output.path, output.from);
  }
  for (let i = 0; i < outputs.length; i++) {
    let folder = outputs[i].from.isFile ? folderOf(outputs[i].path) : outputs[i].path;
    while (folder !== "" && !files.has(folder)) folder = folderOf(folder);
    if (folder !== "") reportClash(outputs[i], files.get(folder), expander);
  }
  if (files.size === 0 && expander.isSound)
    expander.refuse(
      EMPTY,
      Span.ofPath("."),
      "the template makes no file",
      `put the recipe's files in "${PAYLOAD_FOLDER}"`,
    );
  return outputs;
}

function renderEntry(payload: Payload, entry: Entry, expander: Expander): Output | null {
  // A folder that has files is made along with them, so only an empty one needs an output.
  if (entry.listing().some((child: Entry): bool => !child.isLink && !child.isSkipped)) return null;
  const place = Span.ofPath(entry.path);
  const isRendered = entry.isFile && entry.name.endsWith(TEMPLATE_SUFFIX);
  const written = entry.path.slice(
    payload.hasManifest ? PAYLOAD_FOLDER.length + 1 : 0,
    entry.path.length - (isRendered ? TEMPLATE_SUFFIX.length : 0),
  );
  const wasSound = expander.isSound;
  expander.isSound = true;
  const output = new Output(entry, expander.expandText(written, place).out.toString());
  const hasPath = expander.isSound && isPortable(output.path);
  if (expander.isSound && !hasPath)
    expander.refuse(BAD_PATH, place, `${quote(output.path)} is no portable path inside the recipe`, "rename it");
  expander.isSound = wasSound && hasPath;
  if (isRendered && entry.source) output.expansion = expander.expand(entry.source!);
  else if (isRendered)
    expander.refuse(
      UNREADABLE,
      place,
      "the file's text cannot be read",
      `save it as UTF-8, or drop "${TEMPLATE_SUFFIX}"`,
    );
  return hasPath ? output : null;
}

function reportClash(output: Output, other: Entry, expander: Expander): void {
  expander
    .refuse(
      BAD_PATH,
      Span.ofPath(output.from.path),
      `another file stands in the way of ${quote(output.path)}`,
      "rename one of them",
    )
    .related(Span.ofPath(other.path), "the other one");
}

export function isPortable(path: string): bool {
  if (path.length > MAX_PATH_LENGTH || hasAnyOf(path, '\\:<>"|?*')) return false;
  if (!everyChar(path, (char: i32): bool => char >= Char.Space && (char < 0x7f || char > 0x9f))) return false;
  return lowerAscii(path)
    .split("/")
    .every((name: string): bool => isPortableName(name));
}

function isPortableName(name: string): bool {
  const stem = name.slice(0, findChar(name, Char.Dot)).trimEnd();
  const isPort = stem.length === 4 && (stem.startsWith("com") || stem.startsWith("lpt"));
  if (DEVICES.includes(stem) || (isPort && isOneOf(stem.charCodeAt(3), "123456789¹²³"))) return false;
  return name !== "" && name !== ".git" && !name.endsWith(".") && !name.endsWith(" ");
}
