// Whether files can be read and parsed at all.

import { DataFile } from "../model/data-file";
import { Recipe } from "../model/recipe";
import { Diagnostic } from "../report/diagnostic";
import { Findings } from "../report/findings";
import { ERROR, Rule, rule, WARNING } from "../report/rule";
import { Shape } from "../shapes/shape";
import { Walker } from "../shapes/walker";
import { Entry } from "../snapshot/entry";
import { Span } from "../snapshot/source";
import { Document, FaultKind, SyntaxFault } from "../syntax/document";
import { isJsonFile } from "../syntax/editing";
import { Node } from "../syntax/node";
import { reportDocumentLimit, reportFileSize } from "./limits";

const UNREADABLE = rule(
  "file.unreadable",
  ERROR,
  "A file that the recipe uses is not a readable UTF-8 file.",
  "Hosts read every file as UTF-8: they fail on one that they cannot open, and garble other encodings.",
).softened("only the encoding is wrong");

const DUPLICATE_KEY = rule(
  "json.duplicate_key",
  WARNING,
  "A JSON object has the same key twice.",
  "JSON parsers keep the last value and drop the others without a word.",
);

const YAML_ODDITY = rule(
  "yaml.read_differently",
  WARNING,
  "A YAML tag or directive does not do what it may seem to.",
  "Hosts read YAML 1.2 with the core schema, and pass over tags that they do not know.",
);

/** The rules for a kind of file that the host must be able to read. */
export class FileRules {
  constructor(
    readonly unreadable: Rule,
    readonly malformed: Rule,
  ) {}

  /** Reports why a file has no tree to check, and returns the tree if it has. */
  parsed(findings: Findings, file: DataFile): Node | null {
    const document = file.document;
    if (document) return checkSyntax(findings, document, this.malformed) ? null : document.root;
    if (file.entry.unreadable !== "size") reportUnreadable(findings, this.unreadable, file.entry);
    return null;
  }

  /** The same, and checks the tree against its table. */
  check(findings: Findings, file: DataFile, table: Shape, ignored: Node | null = null): void {
    const root = this.parsed(findings, file);
    if (root) new Walker(findings, ignored).check(root, table);
  }
}

/** `unreadableCode` and `malformedCode` for a kind of file, named as in "An agent file". */
export function fileRules(subject: string, unreadableCode: string, malformedCode: string, syntax: string): FileRules {
  const basis = "The host has to parse the file before it can use anything in it.";
  return new FileRules(
    rule(unreadableCode, ERROR, `${subject} is not a readable UTF-8 file, or its text was not supplied.`, basis),
    rule(malformedCode, ERROR, `${subject} is not valid ${syntax}.`, basis),
  );
}

function reportFault(findings: Findings, rule: Rule, fault: SyntaxFault): Diagnostic {
  const diagnostic = findings.add(rule, fault.span, fault.message).help(fault.help !== "" ? fault.help : null);
  const related = fault.related;
  diagnostic.mend = fault.fix;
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

/** Covers the files that were needed and have no rule of their own for this. */
export function checkUnreadableFiles(recipe: Recipe, findings: Findings): void {
  const unreadable = recipe.snapshot.neededFiles.filter((file: Entry): bool => file.unreadable !== "");
  if (unreadable.length === 0) return;
  const reported = new Set<string>();
  for (let i = 0; i < findings.diagnostics.length; i++) {
    const diagnostic = findings.diagnostics[i];
    if (diagnostic.rule.code.endsWith("unreadable")) reported.add(diagnostic.span.source.path);
  }
  for (let i = 0; i < unreadable.length; i++) {
    const file = unreadable[i];
    if (file.unreadable === "size") reportFileSize(findings, file.path);
    else if (!reported.has(file.path))
      reportUnreadable(findings, UNREADABLE, file).softenIf(file.unreadable === "encoding");
  }
}
