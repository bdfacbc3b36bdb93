// Whether files can be read and parsed at all.

import { quotedSeries } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { Rule, rule } from "../../diagnostics/rule";
import { RECIPE_IGNORE } from "../../model/evals/evals";
import { DataFile } from "../../model/files/data-file";
import { Package } from "../../model/package";
import { Walker } from "../../shapes/walker";
import { Entry } from "../../snapshot/entry";
import { compareText } from "../../snapshot/paths";
import { REPLACEMENT_BYTES, Source, Span } from "../../snapshot/source";
import { findDamagedValue } from "../../syntax/damage";
import { Document, FaultKind, SyntaxFault } from "../../syntax/document";
import { isJsonFile } from "../../syntax/editing";
import { Node } from "../../syntax/node";
import { reportDocumentLimit, reportFileSize } from "./limits";
import { checkSnapshotPaths } from "./snapshot-paths";

const UNREADABLE = rule(
  "file.unreadable",
  ERROR,
  "A file that the recipe uses is not a readable UTF-8 file.",
  "Hosts read every file as UTF-8: they fail on one that they cannot open, and make no sense of UTF-16.",
).softened("it is a file such as .gitignore in UTF-16, which then has no effect");

const NOT_CHECKED = rule(
  "file.not_checked",
  WARNING,
  "A snapshot names a file that the check needs, and does not supply its text.",
  "The host will read the file, and any mistake in it is unknown.",
);

const DAMAGED = rule(
  "file.text_damaged",
  WARNING,
  "A value or a prompt has bytes that are not UTF-8, or the replacement character U+FFFD.",
  "Hosts read every file as UTF-8, and replace any other bytes with U+FFFD.",
);

const DUPLICATE_KEY = rule(
  "json.duplicate_key",
  WARNING,
  "A JSON object has the same key twice.",
  "JSON parsers keep the last value and silently drop the others.",
);

const YAML_ODDITY = rule(
  "yaml.read_differently",
  WARNING,
  "A YAML tag, directive or merge key does not have the effect that it seems to have.",
  "Hosts read YAML 1.2 with the core schema, and ignore tags that they do not know.",
);

/** The tree of a file whose kind must parse. If it has text and no tree, reports why. */
export function parsedRoot(findings: Findings, file: DataFile): Node | null {
  const document = file.document;
  return document && !checkSyntax(findings, document, file.kind.malformed!) ? document.root : null;
}

/** Reports a file's syntax fault, or else checks it against the table of its kind. */
export function checkFile(findings: Findings, file: DataFile, ignored: Node | null = null): void {
  const root = parsedRoot(findings, file);
  if (root) new Walker(findings, ignored).check(root, file.kind.table!);
}

function reportFault(findings: Findings, rule: Rule, fault: SyntaxFault): Diagnostic {
  const diagnostic = findings.add(rule, fault.span, fault.message).help(fault.help !== "" ? fault.help : null);
  const related = fault.related;
  diagnostic.mainFix = fault.fix;
  return related ? diagnostic.related(related, fault.relatedMessage) : diagnostic;
}

/** Reports a document's syntax fault and returns that diagnostic, or reports its oddities and returns null. */
export function checkSyntax(findings: Findings, document: Document, malformed: Rule): Diagnostic | null {
  const fault = document.fault;
  if (fault)
    return fault.kind === FaultKind.Syntax
      ? reportFault(findings, malformed, fault)
      : reportDocumentLimit(findings, fault);
  for (let i = 0; i < document.oddities.length; i++) {
    reportFault(findings, isJsonFile(document.root) ? DUPLICATE_KEY : YAML_ODDITY, document.oddities[i]);
  }
  return null;
}

function reportUnreadable(findings: Findings, rule: Rule, file: Entry): Diagnostic {
  const place = Span.ofPath(file.path);
  const reason = file.unreadable;
  if (file.isUtf16)
    return findings.add(rule, place, "the file is UTF-16, and hosts read it as UTF-8").help("save it as UTF-8");
  if (reason === "encoding")
    return findings.add(rule, place, "the file's text or name is not UTF-8").help("save it as UTF-8");
  if (reason === "permission")
    return findings.add(rule, place, "there is no permission to read the file").help("make it readable");
  if (reason === "special")
    return findings
      .add(rule, place, "this is a pipe, socket or device, not a file")
      .help("put a regular file in its place");
  return findings.add(rule, place, "the file's text was not supplied").help('give it a "content" in the snapshot');
}

/** A file is reported under the rule of its kind, if that has one. */
export function checkReadability(checked: Package, findings: Findings): void {
  const reported = new Set<Entry>();
  const textless: string[] = [];
  const dataFiles = checked.dataFiles();
  for (let i = 0; i < dataFiles.length; i++) {
    const file = dataFiles[i];
    const own = file.kind.unreadable;
    if (file.document || !own || file.entry.unreadable === "size") continue;
    reportUnreadable(findings, own, file.entry);
    reported.add(file.entry);
  }
  for (let i = 0; i < checked.files.length; i++) {
    const file = checked.files[i];
    // The ignore file of evals has a rule of its own.
    if (!file.source && file.unreadable === "" && !file.isUtf16 && !reported.has(file) && file.path !== RECIPE_IGNORE)
      textless.push(file.path);
    if (checked.credentials.searchedOnly.has(file)) continue;
    if (file.unreadable === "size") reportFileSize(findings, file.path);
    else if ((file.unreadable !== "" || file.isUtf16) && !reported.has(file))
      reportUnreadable(findings, UNREADABLE, file).softenIf(file.isUtf16 && file.name.startsWith("."));
    else if (file.source && file.source!.isDamaged && !file.path.startsWith("node_modules/"))
      checkDamage(findings, file.source!);
  }
  if (textless.length > 0) reportNotChecked(findings, textless.sort(compareText));
  checkSnapshotPaths(checked, findings);
}

/** They have one cause, which is how the snapshot was made. */
function reportNotChecked(findings: Findings, paths: string[]): void {
  const others =
    paths.length > 1 ? `, nor that of ${paths.length - 1} more: ${quotedSeries(paths.slice(1), "and")}` : "";
  findings
    .add(NOT_CHECKED, Span.ofPath(paths[0]), `this file was not checked, since its text was not supplied${others}`)
    .help('give each such file a "content" in the snapshot');
}

function checkDamage(findings: Findings, source: Source): void {
  const at = findDamagedValue(source);
  if (at === source.length) return;
  const message = "hosts read U+FFFD here, the stand-in for bytes that are not UTF-8";
  findings
    .add(DAMAGED, source.span(at, at + REPLACEMENT_BYTES.length), message)
    .help("save the file as UTF-8; if it is that already, type the character again");
}
