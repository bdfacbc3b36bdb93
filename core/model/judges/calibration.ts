// The labelled rows beside the judges.

import { words } from "../../base/wording";
import { readIfPossible } from "../../snapshot/ignore";
import { stemOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Document } from "../../syntax/document";
import { parseJsonLines } from "../../syntax/json";
import { Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";

export const OLDER_SET = "calibration";
const SETS = words(`eval validate ${OLDER_SET}`);

export class Calibration {
  constructor(
    readonly path: string,
    /** What the file's name begins with: a judge's name, or that of its file. */
    readonly owner: string,
    readonly set: string,
    /** Null for the older form, and when the text is not available. */
    readonly rows: Document[] | null,
  ) {}

  isFor(judge: DataFile): bool {
    return this.owner === stemOf(judge.entry.name) || this.owner === judgeNameIn(judge);
  }
}

/** A judge's `name`, or its older key `judge`. */
export function judgeNameNode(root: Node | null): Node | null {
  return root ? root.textAt(root.has("name") ? "name" : "judge") : null;
}

/** Empty for a judge that has no usable name. */
export function judgeNameIn(judge: DataFile): string {
  const name = judgeNameNode(judge.root);
  return name ? name.trimmed : "";
}

export function findCalibrations(snapshot: Snapshot): Calibration[] {
  const found: Calibration[] = [];
  const children = snapshot.listPath("judges");
  for (let i = 0; i < children.length; i++) {
    const name = children[i].name;
    for (let j = 0; j < SETS.length && name.endsWith(".jsonl"); j++) {
      const ending = `.${SETS[j]}.jsonl`;
      const file = name.endsWith(ending) ? snapshot.follow(children[i]) : null;
      if (!file || !file.isFile) continue;
      const source = SETS[j] !== OLDER_SET ? readIfPossible(snapshot, file) : null;
      const rows = source ? parseJsonLines(source) : null;
      found.push(new Calibration(children[i].path, name.slice(0, -ending.length), SETS[j], rows));
    }
  }
  return found;
}
