import { createHash } from "node:crypto";
import { closeSync, constants, lstatSync, openSync, readlinkSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../../shared/core.js";
import type { Options, Report } from "../../shared/types.js";
import { pathWithin } from "../paths.js";
import { chunks, openInput, readAll } from "./input.js";
import type { RecipeOnDisk } from "./recipe.js";
import { version } from "./version.js";

/** Records are kept for years: a change to their form takes a new number, and every older number must still open. */
const RECORD_VERSION = 1;

export interface FileHash {
  path: string;
  /** A link is hashed by its target's text, and a special file, such as a pipe, as if it were empty. */
  type: "file" | "link" | "special";
  sha256: string;
}

export interface SavedReport {
  record_version: number;
  checker_version: string;
  options: Options;
  /** Whether the run was to fail on a warning. */
  deny_warnings?: boolean;
  /** Where the record itself lies, if that is inside the recipe. */
  record_path?: string;
  report: Report;
  files: FileHash[];
}

/** Checks a recipe on disk, and hashes the files that its Report is bound to. */
export function takeInventory(
  recipe: RecipeOnDisk,
  skipped: (string | undefined)[],
): Pick<SavedReport, "report" | "files"> {
  const { report, files } = recipe.run<{ report: Report; files: string[] }>({ operation: "inventory" });
  // A file that a rule read is bound to the Report, whatever a record says of itself.
  const bound = files.filter((path) => !skipped.includes(path) || recipe.text(path) !== undefined);
  return { report, files: bound.map((path) => hashFile(recipe, path)) };
}

/** Checks a recipe, and writes the record of that check. */
export function saveReport(
  recipe: RecipeOnDisk,
  terms: Pick<SavedReport, "options" | "deny_warnings">,
  file: string,
): Report {
  const own = placeOfRecord(recipe.directory, file);
  const { report, files } = takeInventory(recipe, [own]);
  if (own !== undefined && recipe.text(own) !== undefined) {
    throw new UsageError(`"${file}" is a file of the recipe; save the report under another name`);
  }
  const record: SavedReport = {
    record_version: RECORD_VERSION,
    checker_version: version(),
    ...terms,
    record_path: own,
    report,
    files,
  };
  // A stranger's repository could hold a link of this name.
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UsageError(`"${file}" is a link; save the report under another name`);
  }
  writeFileSync(file, `${JSON.stringify(record, null, 2)}\n`);
  return report;
}

export function readRecord(file: string): SavedReport {
  const record = parse(readAll(openInput(file)));
  if (typeof record?.record_version === "number" && record.record_version > RECORD_VERSION) {
    throw new UsageError(`"${file}" is a record of version ${record.record_version}, which needs a later recipe-check`);
  }
  if (!isRecord(record)) throw new UsageError(`"${file}" is not a record that --save-report wrote`);
  return record;
}

/** A file's path from a folder, if it lies inside. The file need not exist. */
export function placeOfRecord(directory: string, file: string): string | undefined {
  return pathWithin(realpathSync(directory), join(realpathSync(dirname(file)), basename(file)));
}

function parse(bytes: Buffer): Partial<SavedReport> | undefined {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function isRecord(record: Partial<SavedReport> | undefined): record is SavedReport {
  return (
    record?.record_version === RECORD_VERSION &&
    typeof record.options === "object" &&
    typeof record.report?.valid === "boolean" &&
    Array.isArray(record.report.diagnostics) &&
    [record.checker_version, record.report.recipe_dir, record.record_path ?? ""].every(isString) &&
    Array.isArray(record.files) &&
    record.files.every((file) => [file?.path, file?.type, file?.sha256].every(isString))
  );
}

function isString(value: unknown): boolean {
  return typeof value === "string";
}

function hashFile(recipe: RecipeOnDisk, path: string): FileHash {
  const hash = createHash("sha256");
  const done = (type: FileHash["type"]): FileHash => ({ path, type, sha256: hash.digest("hex") });
  // The text that was checked, even if the file has changed since.
  const text = recipe.text(path);
  if (text !== undefined) {
    hash.update(text);
    return done("file");
  }
  const file = join(recipe.directory, path);
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) {
    hash.update(readlinkSync(file, "buffer"));
    return done("link");
  }
  if (!stats.isFile()) return done("special");
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (const chunk of chunks(descriptor)) hash.update(chunk);
  } finally {
    closeSync(descriptor);
  }
  return done("file");
}
