import {
  MAX_FILE_BYTES,
  MAX_NESTING,
  MAX_PATH_DEPTH,
  MAX_PATH_LENGTH,
  MAX_PATHS,
  MAX_TOTAL_BYTES,
  MAX_VALUES,
} from "../../base/limits";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { limit } from "../../diagnostics/rule";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Excess } from "../../snapshot/excess";
import { Span } from "../../snapshot/source";
import { FaultKind, SyntaxFault } from "../../syntax/document";

const FILE_SIZE = limit("file_size", "A file that a rule needs is too large to check.");
const TOTAL_SIZE = limit("total_size", "The files that rules need are too large to check together.");
const PATHS = limit("paths", "There are too many paths, or one is too long or too deep.");
const PATTERNS = limit(
  "patterns",
  "Matching patterns and ignore rules, and following links and imports, takes too many steps.",
);
const NESTING = limit("nesting", "A document is nested too deeply.");
const VALUES = limit("values", "A document has too many values once its aliases are written out.");

export function reportExcess(excess: Excess, findings: Findings): void {
  const root = Span.ofPath(".");
  if (excess === Excess.Paths) {
    const message = `the recipe has more than ${MAX_PATHS} paths, or a path of more than ${MAX_PATH_LENGTH} characters or ${MAX_PATH_DEPTH} segments`;
    findings.add(PATHS, root, message).help("leave out what is not part of the recipe");
  } else if (excess === Excess.TotalSize) {
    findings
      .add(TOTAL_SIZE, root, `the files to check hold more than ${MAX_TOTAL_BYTES >> 20} MiB, or too many values`)
      .help("narrow the patterns, or split the recipe");
  } else {
    findings
      .add(
        PATTERNS,
        Span.ofPath(MANIFEST_PATH),
        "following the patterns, ignore rules, links and imports takes too many steps",
      )
      .help("use fewer or simpler ones");
  }
}

export function reportFileSize(findings: Findings, path: string): void {
  findings
    .add(FILE_SIZE, Span.ofPath(path), `the file is larger than ${MAX_FILE_BYTES >> 20} MiB`)
    .help("make it smaller");
}

export function reportDocumentLimit(findings: Findings, fault: SyntaxFault): Diagnostic {
  if (fault.kind === FaultKind.TooDeep)
    return findings.add(NESTING, fault.span, `values are nested more than ${MAX_NESTING} deep`).help("flatten them");
  return findings
    .add(VALUES, fault.span, `the document has more than ${MAX_VALUES} values`)
    .help("make it smaller; an alias counts as all that it stands for");
}
