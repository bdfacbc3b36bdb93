// The labelled rows that a judge's verdicts are compared with.

import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { DataFile } from "../../model/files/data-file";
import { Calibration, judgeNameIn, OLDER_SET } from "../../model/judges/calibration";
import { Recipe } from "../../model/recipe";
import { BAD_CALIBRATION, CALIBRATION_ROW } from "../../shapes/tables/evals";
import { Span } from "../../snapshot/source";
import { listItems, Node } from "../../syntax/node";
import { didYouMean } from "../near-miss";
import { checkLine } from "./lines";

const NEW_FORM = 'write each row as {"schema_version": 2, "trajectory": […], "expected": "pass"}';

export function checkCalibrations(recipe: Recipe, findings: Findings): void {
  for (let i = 0; i < recipe.calibrations.length; i++) {
    checkOwner(recipe.calibrations[i], recipe.judges, findings);
    checkCalibration(recipe.calibrations[i], findings);
  }
}

function checkOwner(file: Calibration, judges: DataFile[], findings: Findings): void {
  const names = judges.map<string>((judge: DataFile): string => judgeNameIn(judge));
  // A faulty judge may be the one that is named.
  for (let i = 0; i < judges.length; i++) if (names[i] === "" || file.isFor(judges[i])) return;
  findings
    .add(BAD_CALIBRATION, Span.ofPath(file.path), `there is no judge ${quote(file.owner)}`)
    .help(didYouMean(nearest(file.owner, names), "name the file after its judge"));
}

export function checkCalibration(file: Calibration, findings: Findings): void {
  const place = Span.ofPath(file.path);
  const rows = file.rows;
  if (file.set === OLDER_SET)
    findings
      .add(BAD_CALIBRATION, place, "this older form of labelled rows is no longer read")
      .help(`${NEW_FORM}, in ${quote(`${file.owner}.eval.jsonl`)}`);
  else if (!rows)
    findings.add(BAD_CALIBRATION, place, "the file cannot be read").help("save it as UTF-8, in up to 16 MiB");
  else if (rows.length === 0) findings.add(BAD_CALIBRATION, place, "the file has no row").help(NEW_FORM);
  for (let i = 0; rows && i < rows.length && !findings.isFull; i++) {
    const events = rows[i].root.get("trajectory");
    // A platform's export has records of its own, which become events when they are graded.
    const isExport = listItems(events).some((record: Node): bool => record.has("role") && !record.has("type"));
    checkLine(rows[i], CALIBRATION_ROW, events, BAD_CALIBRATION, findings, isExport ? events : null);
  }
}
