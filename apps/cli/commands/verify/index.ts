import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { counted, visible } from "../../../shared/text.js";
import { version } from "../../../shared/version.js";
import { printVerification } from "../../formats/evidence.js";
import { displayPath, openDirectory } from "../../recipes/recipe.js";
import {
  type FileHash,
  hashesOf,
  placeOfRecord,
  readRecord,
  type SavedReport,
  takeInventory,
} from "../../recipes/record.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";

interface Change {
  path: string;
  change: "changed" | "added" | "deleted";
  /** Whether the file is executable now, if only that has changed. */
  executable?: boolean;
}

export const command = defineCommand({
  summary: "Confirm that a saved check passed and that its recipe has not changed",
  usage: "verify FILE [DIR] [options]",
  details:
    "FILE is a record from --save-report. DIR defaults to the recipe that holds FILE, or else to the folder that was\n" +
    "checked. This detects a stale report; it is not a signature.\n" +
    "FILE may also be the folder that farmslot run left, or a conformance-report.json.",
  options: { json: { type: "boolean", help: "print the outcome as JSON" } },
  run(values, positionals) {
    limitArguments(positionals, 2);
    const [file, given] = positionals;
    if (file === undefined) throw new UsageError("verify needs the file that --save-report wrote");
    if (basename(file) === "conformance-report.json" || statSync(file, { throwIfNoEntry: false })?.isDirectory())
      return printVerification(file, given, values.json);
    const record = readRecord(file);
    const directory = given ?? recordedDirectory(record, file);
    // Only the files of another release's record are compared, so its policy, which may now be refused, is not needed.
    const isSameRelease = record.checker_version === version();
    const { options } = record;
    const recipe = openDirectory(directory, isSameRelease || !options.policy ? options : { ...options, policy: {} });
    const now = takeInventory(recipe, [record.record_path, placeOfRecord(directory, file)]);
    const changes = compare(hashesOf(record), record.reached ? hashesOf(now) : now.files);
    // The same release disagrees with its record only over something that is not hashed.
    const passes = record.deny_warnings ? now.report.diagnostics.length === 0 : now.report.valid;
    const stillPasses = passes || !isSameRelease;
    const objection = findObjection(record, changes, stillPasses);
    if (values.json) stdout.json({ verified: !objection, reason: objection, recipe_dir: directory, changes }, 2);
    else {
      const { error, green, bold } = stdout.colours;
      for (const { change, path, executable } of changes) {
        const mode = executable === undefined ? "" : ` (${executable ? "now" : "no longer"} executable)`;
        stdout.line(`${change.padEnd(7)}  ${visible(displayPath(recipe, path))}${mode}`);
      }
      const unchanged = `${counted(hashesOf(record).length, "file")} unchanged since recipe-check ${record.checker_version}`;
      const found = record.doctor ? "valid and its host ready" : "valid";
      const outcome = visible(`${objection ?? `${unchanged} found the recipe ${found}`} (folder "${directory}")`);
      stdout.line(`${objection ? error("Not verified:") : green(bold("Verified:"))} ${outcome}`);
    }
    return objection ? EXIT.invalid : EXIT.ok;
  },
});

/** A record inside its recipe is copied along with it, and is then about that copy. */
function recordedDirectory({ record_path, report }: SavedReport, file: string): string {
  if (record_path === undefined) return report.recipe_dir;
  return join(dirname(file), "../".repeat(record_path.split("/").length - 1));
}

function compare(saved: FileHash[], found: FileHash[]): Change[] {
  const left = new Map(saved.map((file) => [file.path, file]));
  const changes: Change[] = [];
  for (const { path, type, sha256, executable } of found) {
    const old = left.get(path);
    left.delete(path);
    if (old?.type !== type || old.sha256 !== sha256) changes.push({ path, change: old ? "changed" : "added" });
    else if (executable !== undefined && old.executable === !executable)
      changes.push({ path, change: "changed", executable });
  }
  for (const path of left.keys()) changes.push({ path, change: "deleted" });
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function findObjection(record: SavedReport, changes: Change[], stillPasses: boolean): string | undefined {
  if (!record.report.valid) return "the recipe was invalid when the report was saved";
  if (record.deny_warnings && record.report.diagnostics.length > 0) {
    return "the run that saved the report failed by --deny-warnings";
  }
  if (record.doctor && record.doctor.ready !== true) return "the doctor that saved the report found the host not ready";
  if (changes.length > 0) return `${counted(changes.length, "file differs", "files differ")} from the saved report`;
  return stillPasses ? undefined : "no hashed file has changed, but the recipe fails the check now";
}
