// Whether a case is approved as it now reads.

import { sha256 } from "../../base/sha256";
import { lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { Node } from "../../syntax/node";
import { MarkdownFile } from "../files/markdown-file";

export const APPROVAL_KEYS = words("approved_by approved_at approved_in approved_hash");

export function lackingForApproval(fields: Node): string[] {
  const lacking: string[] = [];
  for (let i = 0; i < APPROVAL_KEYS.length; i++) {
    const value = fields.get(APPROVAL_KEYS[i]);
    if (!value || value.isNull) lacking.push(APPROVAL_KEYS[i]);
  }
  return lacking;
}

/** "approved", "changed" or "none". */
export function approvalOf(file: MarkdownFile): string {
  const fields = file.fields;
  if (!fields || lackingForApproval(fields).length > 0) return "none";
  return lowerAscii(fields.get("approved_hash")!.text) === `sha256:${hashOfBody(file)}` ? "approved" : "changed";
}

/** White space at the end of a line, and of the whole, does not count. */
export function hashOfBody(file: MarkdownFile): string {
  const source = file.source!;
  const lines = source.slice(source.nextLine(file.frontMatter!.bodyStart - 1), source.length).split("\n");
  return sha256(
    lines
      .map<string>((line: string): string => line.trimEnd())
      .join("\n")
      .trimEnd(),
  );
}
